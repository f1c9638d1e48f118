#include "fuzz_table.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  const auto table = unless_refused([&] { return read_table(std::string(text), "t", {TableFormat::kArff}); });
  if (!table) return;
  fuzz_encoding(*table, table->columns().front().label ? ColumnChoice{} : ColumnChoice{{"last"}});
}

}  // namespace arcut
