// `fill` answers one question at a time: which class does each row have in one target, or for one tag?
#pragma once

#include <span>
#include <vector>

#include "arcut/dataset.hpp"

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
  std::vector<std::size_t> class_counts() const;
  int commonest_class() const;

  // Throws Error unless it fits the rows, is within the limits and has two classes to tell apart.
  void validate(std::size_t rows) const;
};

std::vector<Question> questions_of(const Dataset& data);

}  // namespace arcut::filling
