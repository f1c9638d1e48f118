#include "arcut/data/table.hpp"
#include "fuzz.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  if (const auto names = unless_refused([&] { return read_label_xml(text, "t"); })) promise(!names->empty());
}

}  // namespace arcut
