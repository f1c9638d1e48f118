// Turns rows of labels into the graphs that the learner trains on.
#pragma once

#include "arcut/tasks/multi_label.hpp"
#include "learn/dual_ascent/dual_ascent.hpp"

namespace arcut {

struct LabelGraph {
  std::vector<LabelPair> pairs;
  Matrix<float> features;  // no rows for free weights
};

// The pairs that may have an edge. Past a few dozen labels each keeps only its most correlated partners, so
// that the edges grow with the labels and not with their square. Classes have no edges.
LabelGraph label_graph(const Dataset& data, const MultiLabelOptions& options);

AscentOptions ascent_options(const MultiLabelOptions& options);

// The edges' regularisation that goes with λ.
double mu_for(double lambda, const MultiLabelOptions& options);

}  // namespace arcut
