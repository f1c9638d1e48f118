// Cells that list tags, and how to tell them from class names that happen to hold a comma or a space.
#pragma once

#include <string_view>
#include <vector>

#include "arcut/target.hpp"
#include "data/vocabulary.hpp"

namespace arcut {

// The items of a,b or a;b or a|b, bare or as Python, R and JSON write lists. With `at_spaces`, of a b too.
std::vector<std::string_view> split_tags(std::string_view cell, bool at_spaces = false);

inline bool splits_at_spaces(const ListMarks& marks) {
  return marks.between == " ";
}

// How a column's cells would be lists, judged by the longest.
ListMarks list_marks(const Vocabulary& cells);

// Whether they are.
bool holds_lists(const Vocabulary& cells);

}  // namespace arcut
