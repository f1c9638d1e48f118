#include "arcut/data/graph_files.hpp"
#include "fuzz.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  const auto network = unless_refused([&] { return read_dimacs(text, "t"); });
  constexpr int kQuickNodes = 1000;
  if (!network || network->nodes > kQuickNodes) return;
  if (const auto cut = unless_refused([&] { return minimum_cut(*network); })) promise(cut->flow >= 0);
}

}  // namespace arcut
