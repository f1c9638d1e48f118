// The steps from a table to a Dataset.
#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "arcut/dataset.hpp"
#include "data/table_source.hpp"

namespace arcut {

// A model is shared more widely than its table, so it names no category that fewer rows have. Those share
// one category, the last, which also takes the values that training never saw.
inline constexpr std::size_t kFewestNamedRows = 3;
inline constexpr std::string_view kPooledCategory = "(rare values)";

// The table's column for each of a schema's features and targets. With no targets, no labels are read.
struct Placement {
  static constexpr std::size_t kAbsent = std::numeric_limits<std::size_t>::max();

  std::vector<std::size_t> features;
  std::vector<std::size_t> targets;
  bool blank_is_unknown = false;  // in a column of tags too, where it otherwise means none
};

// One scan of a table, straight into the matrices. Training and prediction share it.
Dataset encode(const TableSource& source, Schema schema, const Placement& placement, Notes& notes);

struct TargetColumn {
  std::size_t column = 0;
  std::optional<bool> holds_tags;  // if the user said so
};

// Decides what the label columns hold: two values, classes or tags. The classes named in `positive` count
// as 1. While `filling`, a blank cell is a question, and so never an answer such as "no".
std::vector<Target> fit_targets(const TableSource& source, std::span<const TargetColumn> columns,
                                const std::vector<std::string>& positive, bool filling, Notes& notes);

// A column's values with their spellings merged, and a warning of what was.
Vocabulary distinct_values(const TableSource& source, std::size_t column, const Vocabulary& values,
                           Notes& notes);

}  // namespace arcut
