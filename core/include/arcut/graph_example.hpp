#pragma once

#include <array>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

struct GraphExample {
  Matrix<float> node_features;  // one row a node
  std::vector<std::array<int, 2>> edges;
  Matrix<float> edge_features;  // one row an edge, never negative
  Labelling labels;             // the answers, for training and scoring; may be empty or hold kUnknown
  Labelling known;              // empty, or the labels that prediction is given, with kUnknown elsewhere

  // Throws Error, naming the first node or edge at fault.
  void validate() const;

  ARCUT_FIELDS(node_features, edges, edge_features, labels, known)
};

}  // namespace arcut
