#include "learn/cutting_planes/shared_loss.hpp"

#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "learn/cutting_planes/example_loss.hpp"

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

// Plays the games of some examples in turn, on one thread, and sums what they give.
struct SharedLoss::Batch : ExampleLoss {
  using ExampleLoss::ExampleLoss;

  // Adds the gradients by the shared weights, given those by the game's terms.
  void add_slope() { example->graph->add_features(by_unary, by_weight, slope); }

  void add_labels(const Labelling& all) {
    for (std::size_t node = 0; node < all.size(); ++node) {
      if (game.is_free(node)) labels.push_back(all[node]);
    }
  }

  const SharedExample* example = nullptr;
  std::size_t place = 0;  // of the example in this batch
  LossValue value;
  SharedWeights slope;
  Labelling labels;  // of the scored nodes
};

SharedLoss::SharedLoss(SharedProblem problem) : problem_(std::move(problem)) {
  problem_.costs.validate();
  for (const SharedExample& example : problem_.examples) {
    const auto& [graph, labels, known, shape] = example;
    if (!known.empty() && known.size() != labels.size()) throw Error("known labels need one entry a node");
    for (std::size_t node = 0; node < labels.size(); ++node) {
      if (labels[node] < kUnknown || labels[node] >= static_cast<int>(problem_.classes))
        throw Error("a label must be a class from 0, or unknown");
      if (is_scored(example, node)) recorded_.push_back(labels[node]);
    }
  }
  if (recorded_.empty()) throw Error("there is nothing to learn: no node has a label that is not also known");
}

SharedLoss::~SharedLoss() = default;

void SharedLoss::for_games(std::span<const double> weights, const std::function<void(Batch&)>& visit) {
  const SharedWeights parts = split(weights, problem_.zero.node.size());
  const std::size_t count = problem_.examples.size();
  // Each batch keeps a solver's memory.
  const std::size_t size = batch_size(count, 1, 8);
  while (batches_.size() * size < count) batches_.emplace_back(problem_.new_adversary());
  for_batches(problem_.parallel, count, size, [&](std::size_t first, std::size_t end) {
    Batch& batch = batches_[first / size];
    batch.value = {};
    batch.slope = problem_.zero;
    batch.labels.clear();
    batch.game.classes = problem_.classes;
    batch.game.costs = problem_.costs;
    for (batch.place = 0; first + batch.place < end; ++batch.place) {
      const SharedExample& example = problem_.examples[first + batch.place];
      batch.example = &example;
      example.graph->weigh(parts, batch.game);
      batch.game.known = example.known;
      batch.game.shape = example.shape;
      batch.set_labels(example.labels);
      visit(batch);
    }
  });
}

Labelling SharedLoss::labels_of_batches() const {
  Labelling all;
  for (const Batch& batch : batches_) all.insert(all.end(), batch.labels.begin(), batch.labels.end());
  return all;
}

LossBounds SharedLoss::mean_of_batches() const {
  const auto scored = static_cast<double>(recorded_.size());
  LossBounds mean{.slope = joined(problem_.zero)};
  for (const Batch& batch : batches_) {
    mean.upper += batch.value.loss / scored;
    mean.offset += batch.value.gain / scored;
    const std::vector<double> slope = joined(batch.slope);
    for (std::size_t d = 0; d < slope.size(); ++d) mean.slope[d] += slope[d] / scored;
  }
  return mean;
}

LossBounds SharedLoss::bounds(std::span<const double> weights) {
  for_games(weights, [&](Batch& batch) {
    const LossValue value = batch.attack(problem_.loss, batch.place);
    batch.value.loss += value.loss;
    batch.value.gain += value.gain;
    batch.add_slope();
  });
  return mean_of_batches();
}

LossOracle SharedLoss::oracle() {
  return [this](std::span<const double> weights, double /*tolerance*/) { return bounds(weights); };
}

std::vector<double> SharedLoss::tilt_of_batches() const {
  std::vector<double> slope = mean_of_batches().slope;
  for (double& value : slope) value = -value;
  return slope;
}

Relabelling SharedLoss::correct(const LabelNoise& noise) {
  if (noise.is_none()) return {};
  for_games(joined(problem_.zero), [&](Batch& batch) {
    batch.correct(noise);
    batch.add_slope();
  });
  return {tilt_of_batches(), noise};
}

Relabelling SharedLoss::relabel(std::span<const double> weights,
                                const std::function<Labelling(Batch&)>& choose) {
  for_games(weights, [&](Batch& batch) {
    const Labelling labels = choose(batch);
    batch.compare(labels);
    batch.add_slope();
    batch.add_labels(labels);
  });
  const Labelling labels = labels_of_batches();
  double cost = 0;
  for (std::size_t node = 0; node < labels.size(); ++node)
    cost += problem_.costs.of(labels[node], recorded_[node]);
  return {tilt_of_batches(), {}, error(labels), cost / static_cast<double>(labels.size())};
}

Relabelling SharedLoss::mend(std::span<const double> weights) {
  return relabel(weights, [](Batch& batch) { return batch.mended(); });
}

Relabelling SharedLoss::smooth(double weight) {
  return relabel(joined(problem_.zero), [&](Batch& batch) { return batch.smoothed(weight); });
}

Labelling SharedLoss::predict(std::span<const double> weights) {
  for_games(weights, [&](Batch& batch) { batch.add_labels(batch.predicted(problem_.loss)); });
  return labels_of_batches();
}

double SharedLoss::error(std::span<const Label> predicted) const {
  double wrong = 0;
  for (std::size_t node = 0; node < recorded_.size(); ++node) {
    if (predicted[node] != recorded_[node]) ++wrong;
  }
  return wrong / static_cast<double>(recorded_.size());
}

bool SharedLoss::beats(std::span<const Label> predicted, std::span<const Label> other,
                       const LabelNoise& noise, double standard_errors) const {
  // An unbiased estimate of what an answer costs on the true label.
  const auto cost = [&](Label answer, Label label) {
    if (problem_.classes > 2) return 1 - noise.among(problem_.classes).corrected(label == answer ? 1 : 0);
    const double truth = noise.corrected(label);
    return answer == 1 ? problem_.costs.false_alarm * (1 - truth) : problem_.costs.miss * truth;
  };
  double gain = 0;
  double squares = 0;
  for (std::size_t node = 0; node < recorded_.size(); ++node) {
    const double saved = cost(other[node], recorded_[node]) - cost(predicted[node], recorded_[node]);
    gain += saved;
    squares += saved * saved;
  }
  return gain > standard_errors * std::sqrt(squares);
}

bool is_scored(const SharedExample& example, std::size_t node) {
  return example.labels[node] != kUnknown && (example.known.empty() || example.known[node] == kUnknown);
}

std::vector<double> joined(const SharedWeights& weights) {
  std::vector<double> all = weights.node;
  all.insert(all.end(), weights.edge.begin(), weights.edge.end());
  return all;
}

SharedWeights split(std::span<const double> all, std::size_t node_features) {
  const std::span<const double> node = all.first(node_features);
  return {{node.begin(), node.end()}, {node.end(), all.end()}};
}

Regulariser shared_regulariser(const SharedWeights& prior, double lambda, double mu) {
  validate_option("lambda", lambda);
  validate_option("mu", mu);
  const auto both = [&](double node, double edge) {
    return joined({std::vector(prior.node.size(), node), std::vector(prior.edge.size(), edge)});
  };
  return {both(lambda, mu), joined(prior), both(-std::numeric_limits<double>::infinity(), 0)};
}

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
