// One scan of a table, straight into the matrices. Training and prediction share it.
#pragma once

#include <limits>
#include <vector>

#include "arcut/data/dataset.hpp"
#include "data/table_source.hpp"

namespace arcut {

// The table's column for each of a schema's features and labels. With no labels, none are read.
struct Placement {
  static constexpr std::size_t kAbsent = std::numeric_limits<std::size_t>::max();

  std::vector<std::size_t> features;
  std::vector<std::size_t> labels;
  std::vector<bool> tagged;  // for each label: its column holds tags, not its two classes
};

struct Encoded {
  FeatureMatrix features;
  LabelMatrix labels;
};

Encoded encode(const TableSource& source, const Schema& schema, const Placement& placement, Notes& notes);

}  // namespace arcut
