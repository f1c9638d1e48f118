// One scan of a table, straight into the matrices. Training and prediction share it.
#pragma once

#include <limits>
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

Dataset encode(const TableSource& source, Schema schema, const Placement& placement, Notes& notes);

}  // namespace arcut
