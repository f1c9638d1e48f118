// `fill` answers one question at a time: which class does each row have in one target, or for one tag?
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "arcut/dataset.hpp"
#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"

namespace arcut::filling {

// Of two classes only the second has a game. Of more, each class has one, against the rest.
inline std::size_t first_played(std::size_t classes) {
  return classes == 2 ? 1 : 0;
}

struct Question {
  Target target;       // two-valued, or of three classes or more
  ClassNumbers known;  // for each row
  bool is_tag = false;

  std::size_t classes() const { return target.classes.size(); }
  std::vector<std::size_t> class_counts() const {
    std::vector<std::size_t> counts(classes());
    for (const int given : known) {
      if (given != kUnknown) ++counts[given];
    }
    return counts;
  }

  int commonest_class() const {
    const std::vector<std::size_t> counts = class_counts();
    return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
  }

  // Throws Error unless it fits the rows, is within the limits and has two classes to tell apart.
  void validate(std::size_t rows) const {
    const std::string column = "the column " + cite(target.name);
    if (known.size() != rows) throw Error(column + " needs a class or a blank for each row");
    if (classes() > kMaxFillClasses || std::uint64_t{rows} * classes() > kMaxFillCells) {
      throw Error(column + " has " + std::to_string(classes()) + " classes in " + counted(rows, "row") +
                  "; the limits are " + std::to_string(kMaxFillClasses) + " classes, and " +
                  std::to_string(kMaxFillCells) + " rows times classes");
    }
    validate_classes(target, known);
    const std::vector<std::size_t> counts = class_counts();
    const auto seen =
        std::count_if(counts.begin(), counts.end(), [](std::size_t count) { return count > 0; });
    // Every labelled row may have the same tag.
    if (seen < (is_tag ? 1 : 2)) throw Error(column + " needs labelled rows of at least two classes");
  }
};

}  // namespace arcut::filling
