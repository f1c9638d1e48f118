#include "arcut/learn/shared_learner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "learn/loss.hpp"

namespace arcut {
namespace {

constexpr std::size_t kMostBatches = 8;  // each keeps a solver's memory

std::vector<double> joined(const SharedWeights& weights) {
  std::vector<double> all = weights.node;
  all.insert(all.end(), weights.edge.begin(), weights.edge.end());
  return all;
}

SharedWeights split(std::span<const double> all, std::size_t node_features) {
  const std::span<const double> node = all.first(node_features);
  return {{node.begin(), node.end()}, {node.end(), all.end()}};
}

bool takes_part(const SharedExample& example, std::size_t node) {
  return example.labels[node] != kUnknown || (!example.known.empty() && example.known[node] != kUnknown);
}

// Sums the losses of some examples, and the plane that touches their sum.
class Batch {
 public:
  void start(const SharedWeights& weights) {
    value = {};
    slope.node.assign(weights.node.size(), 0);
    slope.edge.assign(weights.edge.size(), 0);
  }

  void add(const SharedExample& example, const SharedWeights& weights, const SharedOptions& options) {
    example.graph->weigh(weights, game_);
    if (game_.unary.size() != example.labels.size()) throw Error("an example needs one label for each node");
    game_.known = example.known;
    game_.costs = options.costs;
    truth_ = example.labels;
    drop_unlabelled(game_, truth_);
    const LossValue found = solver_.solve(options.loss, game_, truth_);
    value.loss += found.loss;
    value.gain += found.gain;

    const std::vector<double>& q = solver_.adversary();
    node_factors_.resize(q.size());
    for (std::size_t node = 0; node < q.size(); ++node) node_factors_[node] = q[node] - truth_[node];
    edge_factors_.clear();
    for (const auto& [a, b, weight] : game_.edges) {
      const double factor = std::abs(truth_[a] - truth_[b]) - std::abs(q[a] - q[b]);
      edge_factors_.push_back(factor != 0 && takes_part(example, a) && takes_part(example, b) ? factor : 0);
    }
    example.graph->add_features(node_factors_, edge_factors_, slope);
  }

  LossValue value;
  SharedWeights slope;

 private:
  Game game_;
  Labelling truth_;
  LossSolver solver_;
  std::vector<double> node_factors_;
  std::vector<double> edge_factors_;
};

// The oracle: the mean loss of a free node, exactly.
class MeanLoss {
 public:
  MeanLoss(std::vector<SharedExample> examples, std::size_t node_features, SharedOptions options)
      : examples_(std::move(examples)), node_features_(node_features), options_(std::move(options)) {
    options_.costs.validate();
    for (const auto& [graph, labels, known] : examples_) {
      if (!known.empty() && known.size() != labels.size()) throw Error("known labels need one entry a node");
      for (std::size_t node = 0; node < labels.size(); ++node) {
        if (labels[node] < kUnknown || labels[node] > 1) throw Error("a label must be 0, 1 or unknown");
        if (labels[node] != kUnknown && (known.empty() || known[node] == kUnknown)) ++free_nodes_;
      }
    }
    if (free_nodes_ == 0)
      throw Error("there is nothing to learn: no node has a label that is not also known");
  }

  LossBounds operator()(std::span<const double> all, double /*tolerance*/) const {
    const SharedWeights weights = split(all, node_features_);
    const std::size_t size = batch_size(examples_.size(), 1, kMostBatches);
    batches_->resize((examples_.size() + size - 1) / size);
    for_batches(options_.parallel, examples_.size(), size, [&](std::size_t first, std::size_t end) {
      Batch& batch = (*batches_)[first / size];
      batch.start(weights);
      for (std::size_t k = first; k < end; ++k) batch.add(examples_[k], weights, options_);
    });
    LossBounds mean{.slope = std::vector<double>(all.size())};
    for (const Batch& batch : *batches_) {
      mean.upper += batch.value.loss / free_nodes_;
      mean.offset += batch.value.gain / free_nodes_;
      const std::vector<double> part = joined(batch.slope);
      for (std::size_t d = 0; d < part.size(); ++d) mean.slope[d] += part[d] / free_nodes_;
    }
    return mean;
  }

 private:
  std::vector<SharedExample> examples_;
  std::size_t node_features_;
  SharedOptions options_;
  double free_nodes_ = 0;
  std::shared_ptr<std::vector<Batch>> batches_ = std::make_shared<std::vector<Batch>>();
};

}  // namespace

SharedLearner::SharedLearner(std::vector<SharedExample> examples, SharedWeights start,
                             const SharedOptions& options)
    : weights_(std::move(start)),
      node_prior_(options.node_prior),
      planes_(MeanLoss(std::move(examples), weights_.node.size(), options), joined(weights_),
              regulariser(options.lambda, options.mu, options.edge_prior), options.gap,
              options.max_iterations) {}

Regulariser SharedLearner::regulariser(double lambda, double mu, std::vector<double> edge_prior) const {
  validate_option("lambda", lambda);
  validate_option("mu", mu);
  const std::size_t nodes = weights_.node.size();
  const std::size_t edges = weights_.edge.size();
  SharedWeights prior{node_prior_, std::move(edge_prior)};
  if (prior.node.empty()) prior.node.resize(nodes);
  if (prior.edge.empty()) prior.edge.resize(edges);
  if (prior.node.size() != nodes || prior.edge.size() != edges)
    throw Error("a prior needs one weight for each feature");
  const auto both = [&](double node, double edge) {
    return joined({std::vector(nodes, node), std::vector(edges, edge)});
  };
  return {both(lambda, mu), joined(prior), both(-std::numeric_limits<double>::infinity(), 0)};
}

void SharedLearner::regularise(double lambda, double mu, std::vector<double> edge_prior) {
  planes_.regularise(regulariser(lambda, mu, std::move(edge_prior)));
}

void SharedLearner::step() {
  planes_.step();
  weights_ = split(planes_.weights(), weights_.node.size());
}

}  // namespace arcut
