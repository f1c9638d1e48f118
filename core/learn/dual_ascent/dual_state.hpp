// What dual ascent on weights per label keeps. Labels lie in blocks of 16, and all of a block's data is
// together, so that blocks which no edge joins can be trained apart.
#pragma once

#include <vector>

#include "base/simd/kernels.hpp"
#include "learn/dual_ascent/label_edges.hpp"
#include "learn/loss.hpp"

namespace arcut {

struct LabelBlock {
  std::size_t used = 0;        // lanes
  std::vector<Lanes> weights;  // by feature:  Σ x (y − q)ᵀ / (λm)
  Lanes intercept{};           // prior + Σ (y − q) × intercept_square / (λm)
  Lanes prior{};
  std::vector<LaneRoles> roles;  // by example
  std::vector<Lanes> q;
};

struct DualState {
  const FeatureMatrix& features;
  std::vector<std::size_t> rows;  // of each example
  std::vector<float> squared_lengths;
  Loss loss;
  Costs costs;
  std::vector<LabelBlock> blocks;
  LabelEdges edges;
  double node_c = 0;           // 1 / (λm), an SVM's C
  float intercept_square = 0;  // of the constant feature
};

}  // namespace arcut
