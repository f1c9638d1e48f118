#include "fuzz_table.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  // With no format named, this covers the choice of format too.
  const auto table = unless_refused([&] { return read_table(std::string(text), "t"); });
  constexpr std::size_t kQuickColumns = 1000;
  if (table && table->format() == TableFormat::kLibsvm && table->columns().size() < kQuickColumns) {
    fuzz_encoding(*table, {});
  }
}

}  // namespace arcut
