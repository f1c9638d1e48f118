// Stacked generalisation (Wolpert, 1992): learns how to weigh the node features and the edges, from labelled
// rows that were hidden while those features were made. ARC is the learner, and those rows its free nodes.
// The same hidden rows decide whether a user's links are kept.
#pragma once

#include <map>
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

// By row, for the labelled rows that validation hid.
using BrierScores = std::map<std::size_t, double>;

double mean_of(const BrierScores& scores);

// A hundred labels measure a difference in error only to within several points, so the user's links get the
// benefit of the doubt. The evidence is against them in two cases:
//
// - the hidden rows score clearly worse with the links than without them;
// - they score worse at all, and linked rows have features no more alike than those of random pairs.
//
// Unlike features alone prove nothing, since the features may say nothing about the classes.
bool evidence_is_against_links(const BrierScores& with_links, const BrierScores& without_links,
                               const Matrix<float>& points, std::span<const Edge> links);

}  // namespace arcut::filling
