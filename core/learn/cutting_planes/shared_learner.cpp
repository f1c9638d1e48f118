#include "arcut/learn/shared_learner.hpp"

#include "arcut/error.hpp"
#include "learn/cutting_planes/shared_loss.hpp"

namespace arcut {
namespace {

// The oracle owns its loss.
LossOracle oracle_of(std::vector<SharedExample> examples, const SharedWeights& shape,
                     const SharedOptions& options) {
  const SharedWeights zero{std::vector<double>(shape.node.size()), std::vector<double>(shape.edge.size())};
  const auto loss = std::make_shared<SharedLoss>(
      SharedProblem{std::move(examples), zero, options.loss, options.costs, options.parallel});
  return [loss](std::span<const double> weights, double /*tolerance*/) { return loss->bounds(weights); };
}

}  // namespace

SharedLearner::SharedLearner(std::vector<SharedExample> examples, SharedWeights start,
                             const SharedOptions& options)
    : weights_(std::move(start)),
      node_prior_(options.node_prior),
      planes_(oracle_of(std::move(examples), weights_, options), joined(weights_),
              regulariser(options.lambda, options.mu, options.edge_prior), options.gap,
              options.max_iterations) {}

Regulariser SharedLearner::regulariser(double lambda, double mu, std::vector<double> edge_prior) const {
  const std::size_t nodes = weights_.node.size();
  const std::size_t edges = weights_.edge.size();
  SharedWeights prior{node_prior_, std::move(edge_prior)};
  if (prior.node.empty()) prior.node.resize(nodes);
  if (prior.edge.empty()) prior.edge.resize(edges);
  if (prior.node.size() != nodes || prior.edge.size() != edges)
    throw Error("a prior needs one weight for each feature");
  return shared_regulariser(prior, lambda, mu);
}

void SharedLearner::regularise(double lambda, double mu, std::vector<double> edge_prior) {
  planes_.regularise(regulariser(lambda, mu, std::move(edge_prior)));
  weights_ = split(planes_.weights(), weights_.node.size());
}

void SharedLearner::step() {
  planes_.step();
  weights_ = split(planes_.weights(), weights_.node.size());
}

}  // namespace arcut
