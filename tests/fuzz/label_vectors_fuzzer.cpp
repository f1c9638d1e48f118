#include "arcut/data/label_vectors.hpp"
#include "fuzz.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  // The file's first bytes serve as a name, so that names are fuzzed too.
  const std::vector<std::string> labels = {"cat", "TAG_bigDog", std::string(text.substr(0, 12))};
  if (const auto found = unless_refused([&] { return read_label_vectors(text, labels, "t"); })) {
    promise(found->vectors.rows == labels.size() && found->vectors.columns > 0);
  }
}

}  // namespace arcut
