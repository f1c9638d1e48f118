#pragma once

#include <array>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// One graph to learn from or to label.
struct GraphExample {
  Matrix<float> node_features;  // one row a node
  std::vector<std::array<int, 2>> edges;
  Matrix<float> edge_features;  // one row an edge, never negative
  Labelling labels;             // the answers, for training and scoring; may be empty or hold kUnknown
  Labelling known;              // empty, or the labels that prediction is given, with kUnknown elsewhere
  // Not 0 where node features come for each class: a row then holds those of so many classes, in turn.
  std::size_t feature_classes = 0;
  // Empty, or by column what the node features count from, as in FeatureMatrix.
  std::vector<double> node_origins;
  // Empty, or the sizes of the grid that this graph was made from. The grid solver then cuts it.
  std::vector<std::size_t> shape;

  // Takes the values and origins of dense rows, such as `to_features` makes from doubles.
  void set_node_features(FeatureMatrix dense);

  // The offset that a column of node features is counted from.
  double node_origin(std::size_t column) const { return node_origins.empty() ? 0 : node_origins[column]; }

  // Throws Error unless the parts fit together. The message names the first node or edge at fault.
  void validate() const;

  ARCUT_FIELDS(node_features, edges, edge_features, labels, known, feature_classes, node_origins, shape)
};

// The number of classes: as many as the features come for, or else one more than the highest label, and at
// least 2.
std::size_t count_classes(std::span<const GraphExample> examples);

}  // namespace arcut
