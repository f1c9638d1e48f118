// The mean loss of a free node under shared weights, as cutting planes see it: the weights are one vector,
// those of nodes first.
#pragma once

#include <span>
#include <vector>

#include "arcut/learn/shared_learner.hpp"
#include "learn/labelled_loss.hpp"

namespace arcut {

std::vector<double> joined(const SharedWeights& weights);
SharedWeights split(std::span<const double> all, std::size_t node_features);

// Whether a node has a label, given or not.
bool takes_part(const SharedExample& example, std::size_t node);

// Throws Error if there is no label to score.
void require_something_to_learn(std::span<const int> recorded);

// Whether a node has a label that its game is not given.
bool is_scored(const SharedExample& example, std::size_t node);

// `shape` has as many weights as there are features. Reads the options' loss, costs and parallel.
LabelledLoss shared_loss(std::vector<SharedExample> examples, const SharedWeights& shape,
                         const SharedOptions& options);

// λ/2 ‖θ_node − prior‖² + μ/2 ‖θ_edge − prior‖², with θ_edge ≥ 0.
Regulariser shared_regulariser(const SharedWeights& prior, double lambda, double mu);

}  // namespace arcut
