#include "learn/cutting_planes/shared_loss.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "game/distributions.hpp"

namespace arcut {
namespace {

using Marginals = std::span<const double>;  // of one node; with two classes, only the chance of a 1

// The chance that two nodes differ under the adversary's mix, in which they agree as often as they can.
double differ_when_coupled(Marginals a, Marginals b) {
  return a.size() == 1 ? std::abs(a[0] - b[0]) : total_variation(a, b);
}

// The same for labels that are drawn independently, as wrong labels are.
double differ_when_independent(Marginals a, Marginals b) {
  return a.size() == 1 ? disagreement(a[0], b[0])
                       : 1 - std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

bool is_known(const SharedExample& example, std::size_t node) {
  return !example.known.empty() && example.known[node] != kUnknown;
}

}  // namespace

// Plays the games of some examples in turn, on one thread, and sums what they give.
class SharedLoss::Batch {
 public:
  explicit Batch(const SharedProblem& problem)
      : problem_(problem),
        terms_(problem.classes == 2 ? 1 : problem.classes),
        adversary_(problem.new_adversary(problem.classes)) {}

  void start() {
    value = {};
    slope = problem_.zero;
    predicted.clear();
  }

  void set_game(const SharedExample& example, const SharedWeights& weights) {
    example_ = &example;
    example.graph->weigh(weights, game_);
    if (game_.unary.size() != example.labels.size() * terms_)
      throw Error("an example needs one label for each node");
    game_.known = example.known;
    game_.costs = problem_.costs;
    truth_ = example.labels;
    drop_unlabelled(game_, truth_);
  }

  // Adds the loss, and a plane below it. `place` counts the examples of this batch.
  void add_loss(std::size_t place, double tolerance) {
    const Attack attack = adversary_->attack(place, problem_.loss, game_, truth_, tolerance);
    value.loss += attack.value.loss;
    value.gain += attack.value.gain;
    add_slope<differ_when_coupled>(attack.marginals);
  }

  // Adds the gradient of Ψ(ỹ) − Ψ(y), which is linear in the weights. Known labels are taken as they are.
  void add_correction(const LabelNoise& noise) {
    const LabelNoise of_one_class = noise.among(problem_.classes);
    std::vector<double> corrected(game_.unary.size());
    for (std::size_t node = 0; node < truth_.size(); ++node) {
      for (std::size_t term = 0; term < terms_; ++term) {
        const double recorded = true_marginal(node, term);
        corrected[node * terms_ + term] = game_.is_free(node) ? of_one_class.corrected(recorded) : recorded;
      }
    }
    add_slope<differ_when_independent>(corrected);
  }

  void add_prediction() {
    Labelling labels;
    adversary_->label(problem_.loss, game_, labels);
    for (std::size_t node = 0; node < labels.size(); ++node) {
      if (game_.is_free(node)) predicted.push_back(labels[node]);
    }
  }

  LossValue value;
  SharedWeights slope;
  Labelling predicted;

 private:
  // The one term of a node with two classes is that of class 1.
  double true_marginal(std::size_t node, std::size_t term) const {
    return terms_ == 1 ? truth_[node] : static_cast<double>(truth_[node] == static_cast<int>(term));
  }

  bool has_label(int node) const { return example_->labels[node] != kUnknown || is_known(*example_, node); }

  // Adds the gradient of Ψ(q) − Ψ(y), where kDiffer gives the chance that q cuts an edge.
  template <double kDiffer(Marginals, Marginals)>
  void add_slope(std::span<const double> q) {
    node_factors_.resize(q.size());
    for (std::size_t term = 0; term < terms_; ++term) {
      for (std::size_t node = 0; node < truth_.size(); ++node)
        node_factors_[node * terms_ + term] = q[node * terms_ + term] - true_marginal(node, term);
    }
    edge_factors_.clear();
    for (const auto& [a, b, weight] : game_.edges) {
      const auto truly_cut = static_cast<double>(truth_[a] != truth_[b]);
      const double factor = truly_cut - kDiffer(q.subspan(a * terms_, terms_), q.subspan(b * terms_, terms_));
      edge_factors_.push_back(factor != 0 && has_label(a) && has_label(b) ? factor : 0);
    }
    example_->graph->add_features(node_factors_, edge_factors_, slope);
  }

  const SharedProblem& problem_;
  std::size_t terms_;  // the unary terms of a node
  std::unique_ptr<Adversary> adversary_;
  const SharedExample* example_ = nullptr;
  Game game_;
  Labelling truth_;
  std::vector<double> node_factors_;
  std::vector<double> edge_factors_;
};

SharedLoss::SharedLoss(SharedProblem problem) : problem_(std::move(problem)) {
  problem_.costs.validate();
  for (const SharedExample& example : problem_.examples) {
    const auto& [graph, labels, known] = example;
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

void SharedLoss::for_games(std::span<const double> weights,
                           const std::function<void(Batch&, std::size_t)>& visit) {
  const SharedWeights parts = split(weights, problem_.zero.node.size());
  const std::size_t count = problem_.examples.size();
  // Each batch keeps a solver's memory. With many classes each example does anyway, so more batches cost
  // less.
  const std::size_t size = batch_size(count, 1, problem_.classes == 2 ? 8 : 64);
  while (batches_.size() * size < count) batches_.emplace_back(problem_);
  for_batches(problem_.parallel, count, size, [&](std::size_t first, std::size_t end) {
    Batch& batch = batches_[first / size];
    batch.start();
    for (std::size_t k = first; k < end; ++k) {
      batch.set_game(problem_.examples[k], parts);
      visit(batch, k - first);
    }
  });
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

LossBounds SharedLoss::bounds(std::span<const double> weights, double tolerance) {
  for_games(weights, [&](Batch& batch, std::size_t place) { batch.add_loss(place, tolerance); });
  return mean_of_batches();
}

LossOracle SharedLoss::oracle() {
  return [this](std::span<const double> weights, double tolerance) { return bounds(weights, tolerance); };
}

std::vector<double> SharedLoss::tilt(const LabelNoise& noise) {
  for_games(joined(problem_.zero), [&](Batch& batch, std::size_t /*place*/) { batch.add_correction(noise); });
  std::vector<double> slope = mean_of_batches().slope;
  for (double& value : slope) value = -value;
  return slope;
}

Labelling SharedLoss::predict(std::span<const double> weights) {
  for_games(weights, [](Batch& batch, std::size_t /*place*/) { batch.add_prediction(); });
  Labelling all;
  for (const Batch& batch : batches_) all.insert(all.end(), batch.predicted.begin(), batch.predicted.end());
  return all;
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
  return example.labels[node] != kUnknown && !is_known(example, node);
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

}  // namespace arcut
