#include "arcut/learn/shared_learner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "learn/loss.hpp"
#include "learn/bundle.hpp"

namespace arcut {
namespace {

// Examples are dealt to this many jobs whatever the thread count, so that sums round alike.
constexpr std::size_t kJobs = 8;

std::vector<double> joined(const SharedWeights& weights) {
  std::vector<double> all = weights.node;
  all.insert(all.end(), weights.edge.begin(), weights.edge.end());
  return all;
}

bool takes_part(const SharedExample& example, std::size_t node) {
  return example.labels[node] != kUnknown || (!example.known.empty() && example.known[node] != kUnknown);
}

// Sums the losses of some examples, and the plane that touches their sum.
class Job {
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

}  // namespace

struct SharedLearner::State {
  State(std::vector<SharedExample> all, SharedWeights start, SharedOptions chosen)
      : examples(std::move(all)),
        options(std::move(chosen)),
        jobs(std::min(kJobs, examples.size())),
        planes(start.node.size() + start.edge.size()),
        best(start),
        trial(std::move(start)) {}

  // The mean loss at the trial weights. Its plane joins the model.
  double try_weights() {
    options.parallel(jobs.size(), [&](std::size_t job) {
      jobs[job].start(trial);
      for (std::size_t k = job; k < examples.size(); k += jobs.size())
        jobs[job].add(examples[k], trial, options);
    });
    LossValue mean;
    std::vector<double> slope(regulariser.centre.size());
    for (const Job& job : jobs) {
      mean.loss += job.value.loss / free_nodes;
      mean.gain += job.value.gain / free_nodes;
      const std::vector<double> part = joined(job.slope);
      for (std::size_t d = 0; d < slope.size(); ++d) slope[d] += part[d] / free_nodes;
    }
    planes.add(slope, mean.gain);
    return mean.loss;
  }

  // The model's minimiser leaps about while planes are few. A point between it and the best weights either
  // beats those or gives a plane that rules the minimiser out.
  void bound_and_choose_trial() {
    const double slack =
        std::max(convergence.objective - convergence.dual, options.gap * convergence.objective);
    std::vector<double> target;
    convergence.dual = std::max(convergence.dual, planes.minimise(regulariser, slack / 50, target));
    close_gap(convergence, options.gap);

    const std::vector<double> from = joined(best);
    double distance = 0;
    for (std::size_t d = 0; d < from.size(); ++d) distance += (target[d] - from[d]) * (target[d] - from[d]);
    const double size = std::sqrt(std::inner_product(from.begin(), from.end(), from.begin(), 1.0));
    const double share = std::min(1.0, size / std::sqrt(distance)) / 2;
    for (std::size_t d = 0; d < from.size(); ++d) {
      double& weight = d < trial.node.size() ? trial.node[d] : trial.edge[d - trial.node.size()];
      weight = from[d] + share * (target[d] - from[d]);
    }
  }

  std::vector<SharedExample> examples;
  SharedOptions options;
  std::vector<Job> jobs;
  double free_nodes = 0;
  Regulariser regulariser;
  Bundle planes;
  SharedWeights best;
  SharedWeights trial;
  Convergence convergence;
};

SharedLearner::SharedLearner(std::vector<SharedExample> examples, SharedWeights start, SharedOptions options)
    : state_(std::make_unique<State>(std::move(examples), std::move(start), std::move(options))) {
  State& state = *state_;
  state.options.costs.validate();
  require_positive(state.options.gap, "the gap");
  if (state.options.max_iterations < 1) throw Error("training needs at least one iteration");
  if (std::any_of(state.best.edge.begin(), state.best.edge.end(),
                  [](double weight) { return !(weight >= 0); })) {
    throw Error("edge weights cannot start below 0");
  }
  for (const auto& [graph, labels, known] : state.examples) {
    if (!known.empty() && known.size() != labels.size()) throw Error("known labels need one entry a node");
    for (std::size_t node = 0; node < labels.size(); ++node) {
      if (labels[node] < kUnknown || labels[node] > 1) throw Error("a label must be 0, 1 or unknown");
      if (labels[node] != kUnknown && (known.empty() || known[node] == kUnknown)) ++state.free_nodes;
    }
  }
  if (state.free_nodes == 0)
    throw Error("there is nothing to learn: no node has a label that is not also known");
  regularise(state.options.lambda, state.options.mu, state.options.edge_prior);
}

SharedLearner::SharedLearner(SharedLearner&&) noexcept = default;
SharedLearner& SharedLearner::operator=(SharedLearner&&) noexcept = default;
SharedLearner::~SharedLearner() = default;

void SharedLearner::regularise(double lambda, double mu, std::vector<double> edge_prior) {
  require_positive(lambda, "lambda");
  require_positive(mu, "mu");
  State& state = *state_;
  const std::size_t nodes = state.best.node.size();
  const std::size_t edges = state.best.edge.size();
  std::vector<double> node_prior = state.options.node_prior;
  if (node_prior.empty()) node_prior.resize(nodes);
  if (node_prior.size() != nodes) throw Error("the prior needs one weight for each node feature");
  if (edge_prior.empty()) edge_prior.resize(edges);
  if (edge_prior.size() != edges) throw Error("the prior needs one weight for each edge feature");
  const auto both = [&](double node, double edge) {
    return joined({std::vector(nodes, node), std::vector(edges, edge)});
  };
  state.regulariser = {both(lambda, mu), joined({std::move(node_prior), std::move(edge_prior)}),
                       both(-std::numeric_limits<double>::infinity(), 0)};
  state.convergence = {};
  state.trial = state.best;
}

void SharedLearner::step() {
  if (done()) return;
  State& state = *state_;
  const double loss = state.try_weights();
  const double objective = loss + state.regulariser.at(joined(state.trial));
  if (!std::isfinite(objective)) throw Error("the loss overflowed: the features are too large");
  if (state.convergence.iterations++ == 0 || objective < state.convergence.objective) {
    state.best = state.trial;
    state.convergence.objective = objective;
    state.convergence.bound = loss;
  }
  state.bound_and_choose_trial();
}

bool SharedLearner::done() const {
  return state_->convergence.converged || state_->convergence.iterations >= state_->options.max_iterations;
}

const Convergence& SharedLearner::convergence() const {
  return state_->convergence;
}

const SharedWeights& SharedLearner::weights() const {
  return state_->best;
}

}  // namespace arcut
