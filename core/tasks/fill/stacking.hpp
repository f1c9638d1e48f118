// Stacked generalisation (Wolpert, 1992): learns how to weigh the node features and the edges, from labelled
// rows that were hidden while those features were made. ARC is the learner, and those rows its free nodes.
#pragma once

#include <span>
#include <vector>

#include "arcut/learn/shared_learner.hpp"
#include "tasks/fill/evidence.hpp"

namespace arcut::filling {

// Some nodes whose classes the evidence was made without.
struct HiddenNodes {
  const Evidence* evidence;
  std::vector<std::size_t> nodes;
  ClassNumbers truths;
};

// For a table that has too few labels to hide any.
SharedWeights default_weights(const View& view);

SharedLearner weight_learner(std::span<const HiddenNodes> hidden, const View& view, bool tuned,
                             const FillOptions& options);

}  // namespace arcut::filling
