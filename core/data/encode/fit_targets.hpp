// Decides what the columns that the user calls labels hold: two values, classes or tags.
#pragma once

#include <optional>
#include <span>

#include "arcut/target.hpp"
#include "data/table_source.hpp"

namespace arcut {

struct TargetColumn {
  std::size_t column = 0;
  std::optional<bool> holds_tags;  // if the user said so
};

// While `filling`, a blank cell is a question, and so never an answer such as "no".
std::vector<Target> fit_targets(const TableSource& source, std::span<const TargetColumn> columns,
                                bool filling, Notes& notes);

// Makes each named class the one that counts as 1, in every two-valued target that has it.
void set_positive(std::span<Target> targets, const std::vector<std::string>& positive);

// A column's values with their spellings merged, and a warning of what was.
Vocabulary distinct_values(const TableSource& source, std::size_t column, const Vocabulary& values,
                           Notes& notes);

}  // namespace arcut
