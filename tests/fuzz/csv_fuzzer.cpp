#include "fuzz_table.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  const auto table = unless_refused([&] { return read_table(std::string(text), "t", {TableFormat::kCsv}); });
  if (!table) return;
  fuzz_encoding(*table, {{"last"}});
  promise(rewrite_csv(*table, {}) == text);
  const ColumnEdit edit{table->columns().size() - 1, std::vector<std::string>(table->rows(), "=a,b")};
  rewrite_csv(*table, {edit}, {{"p", std::vector<double>(table->rows(), 0.5)}});
}

}  // namespace arcut
