#include "arcut/tasks/graphs.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "base/wording.hpp"
#include "features/scaling.hpp"
#include "learn/shared_loss.hpp"
#include "learn/tuned_learner.hpp"
#include "tasks/predictor.hpp"

namespace arcut {
namespace {

double dot(std::span<const float> features, const std::vector<double>& weights) {
  return std::inner_product(features.begin(), features.end(), weights.begin(), 0.0);
}

void add_rows(const Matrix<float>& features, std::span<const double> factors, std::vector<double>& sum) {
  for (std::size_t row = 0; row < features.rows; ++row) {
    if (factors[row] == 0) continue;
    for (std::size_t k = 0; k < features.columns; ++k) sum[k] += factors[row] * features(row, k);
  }
}

void weigh_example(const GraphExample& example, const SharedWeights& weights, double intercept, Game& game) {
  game.unary.resize(example.node_features.rows);
  for (std::size_t node = 0; node < game.unary.size(); ++node) {
    game.unary[node] = intercept + dot(example.node_features.row(node), weights.node);
  }
  game.edges.resize(example.edges.size());
  for (std::size_t id = 0; id < game.edges.size(); ++id) {
    game.edges[id] = {example.edges[id][0], example.edges[id][1],
                      dot(example.edge_features.row(id), weights.edge)};
  }
}

// The last node weight is the intercept.
class StoredGraph final : public FeatureGraph {
 public:
  explicit StoredGraph(GraphExample example) : example_(std::move(example)) {}

  void weigh(const SharedWeights& weights, Game& game) const override {
    weigh_example(example_, weights, weights.node.back(), game);
  }

  void add_features(std::span<const double> node_factors, std::span<const double> edge_factors,
                    SharedWeights& sum) const override {
    add_rows(example_.node_features, node_factors, sum.node);
    sum.node.back() += std::accumulate(node_factors.begin(), node_factors.end(), 0.0);
    add_rows(example_.edge_features, edge_factors, sum.edge);
  }

 private:
  GraphExample example_;
};

void require_widths(const GraphExample& example, std::size_t node_features, std::size_t edge_features) {
  example.validate();
  for (const auto& [features, wanted, kind] : {std::tuple(&example.node_features, node_features, " node"),
                                               std::tuple(&example.edge_features, edge_features, " edge")}) {
    if (features->rows == 0 || features->columns == wanted) continue;
    throw Error("an example has " + std::to_string(features->columns) + kind + " features where " +
                std::to_string(wanted) + " are needed");
  }
}

using FeatureKindOf = Matrix<float> GraphExample::*;

std::size_t width(const std::vector<GraphExample>& examples, FeatureKindOf kind) {
  for (const GraphExample& example : examples) {
    if ((example.*kind).rows > 0) return (example.*kind).columns;
  }
  return examples.empty() ? 0 : (examples.front().*kind).columns;
}

// The features that training sees: those of labelled nodes, and of edges between labelled or known ones.
struct SeenFeatures {
  void add(const GraphExample& example) {
    const auto append = [](FeatureMatrix& seen, std::span<const float> row) {
      seen.values.insert(seen.values.end(), row.begin(), row.end());
      ++seen.rows;
    };
    const auto takes_part = [&](int node) {
      return example.labels[node] != kUnknown || (!example.known.empty() && example.known[node] != kUnknown);
    };
    for (std::size_t node = 0; node < example.labels.size(); ++node) {
      if (example.labels[node] != kUnknown) append(nodes, example.node_features.row(node));
    }
    for (std::size_t id = 0; id < example.edges.size(); ++id) {
      const auto [a, b] = example.edges[id];
      if (takes_part(a) && takes_part(b)) append(edges, example.edge_features.row(id));
    }
  }

  FeatureMatrix nodes;
  FeatureMatrix edges;
};

void scale(Matrix<float>& features, const Scaling& scaling) {
  features.values = scaled({features.rows, features.columns, std::move(features.values)}, scaling).values;
}

// The examples less the labels at these places among the scored nodes.
std::vector<SharedExample> without(std::vector<SharedExample> examples,
                                   std::span<const std::size_t> held_out) {
  std::vector<SharedExample> rest;
  std::size_t place = 0;
  for (SharedExample& example : examples) {
    bool has_labels = false;
    for (std::size_t node = 0; node < example.labels.size(); ++node) {
      if (!is_scored(example, node)) continue;
      const bool is_held_out = std::binary_search(held_out.begin(), held_out.end(), place++);
      if (is_held_out) example.labels[node] = kUnknown;
      has_labels = has_labels || !is_held_out;
    }
    if (has_labels) rest.push_back(std::move(example));
  }
  return rest;
}

TunedProblem problem_of(std::vector<SharedExample> examples, const SharedWeights& zero,
                        const GraphOptions& options) {
  TunedProblem problem{.lambda = options.lambda,
                       .noise = options.loss == Loss::kArc ? options.label_noise : LabelNoise(),
                       .gap = options.gap,
                       .max_iterations = options.max_iterations};
  for (const SharedExample& example : examples) {
    std::size_t& count = problem.labels_of_example.emplace_back();
    for (std::size_t node = 0; node < example.labels.size(); ++node)
      count += is_scored(example, node) ? 1 : 0;
  }
  const SharedOptions shared{
      .loss = options.loss, .costs = {options.miss_cost}, .parallel = options.parallel};
  problem.loss = [examples = std::move(examples), zero, shared](std::span<const std::size_t> held_out) {
    return shared_loss(without(examples, held_out), zero, shared);
  };
  problem.regulariser = [zero, mu = options.mu](double lambda) {
    return shared_regulariser(zero, lambda, mu.value_or(lambda));
  };
  return problem;
}

}  // namespace

struct GraphTrainer::State {
  GraphModel settings;
  GraphOptions options;
  Scaling node_scaling;
  Scaling edge_scaling;
  std::optional<TunedLearner> learner;
  Progress progress;
  double tuning_share = 0;  // of all the work
};

GraphTrainer::GraphTrainer(std::vector<GraphExample> examples, const GraphOptions& options)
    : state_(std::make_unique<State>()) {
  validate_options(options);
  if (options.label_noise) options.label_noise->validate(options.loss);
  State& state = *state_;
  const std::size_t node_width = width(examples, &GraphExample::node_features);
  const std::size_t edge_width = width(examples, &GraphExample::edge_features);
  std::ptrdiff_t ones_over_zeros = 0;
  Labelling all_labels;
  for (const GraphExample& example : examples)
    all_labels.insert(all_labels.end(), example.labels.begin(), example.labels.end());
  require_some_zero(all_labels);
  for (GraphExample& example : examples) {
    require_widths(example, node_width, edge_width);
    example.labels.resize(example.node_features.rows, kUnknown);
    ones_over_zeros += std::count(example.labels.begin(), example.labels.end(), 1) -
                       std::count(example.labels.begin(), example.labels.end(), 0);
    if (options.edges) continue;
    example.edges.clear();
    example.edge_features = {0, edge_width};
  }
  SeenFeatures seen{{0, node_width}, {0, edge_width}};
  for (const GraphExample& example : examples) seen.add(example);
  state.node_scaling = fit_unit_columns(seen.nodes, /*centred=*/true);
  state.edge_scaling = fit_unit_columns(seen.edges, /*centred=*/false);
  state.settings = {options.loss, {options.miss_cost}};
  state.settings.majority = static_cast<Label>(ones_over_zeros > 0);
  state.options = options;

  std::vector<SharedExample> shared;
  for (GraphExample& example : examples) {
    scale(example.node_features, state.node_scaling);
    scale(example.edge_features, state.edge_scaling);
    shared.push_back({nullptr, std::move(example.labels), std::move(example.known)});
    shared.back().graph = std::make_shared<StoredGraph>(std::move(example));
  }
  const SharedWeights zero{std::vector<double>(node_width + 1), std::vector<double>(edge_width)};
  state.learner.emplace(problem_of(std::move(shared), zero, options));
  if (state.learner->is_tuning()) {
    state.tuning_share = 0.8;
  } else {
    state.progress.stage = Progress::Stage::kTraining;
  }
}

GraphTrainer::GraphTrainer(GraphTrainer&&) noexcept = default;
GraphTrainer& GraphTrainer::operator=(GraphTrainer&&) noexcept = default;
GraphTrainer::~GraphTrainer() = default;

void GraphTrainer::step() {
  State& state = *state_;
  state.learner->step();
  const Convergence convergence = state.learner->fit().convergence();
  if (state.learner->is_tuning()) {
    // Nothing says how many steps tuning will take.
    state.progress.fraction += (state.tuning_share - state.progress.fraction) / 100;
    state.progress.convergence = convergence;
  } else {
    state.progress.report(convergence, state.options.gap, done(), state.tuning_share);
  }
}

bool GraphTrainer::done() const {
  return state_->learner->done();
}

const Progress& GraphTrainer::progress() const {
  return state_->progress;
}

GraphModel GraphTrainer::model() const {
  const State& state = *state_;
  GraphModel model = state.settings;
  const NoiseSearch& fit = state.learner->fit();
  model.lambda = state.learner->lambda();
  model.mu = state.options.mu.value_or(model.lambda);
  model.label_noise = fit.noise();
  model.convergence = fit.convergence();
  model.weights = split(fit.weights(), state.node_scaling.factor.size() + 1);
  model.intercept = model.weights.node.back();
  model.weights.node.pop_back();
  for (std::size_t k = 0; k < model.weights.node.size(); ++k) {
    model.weights.node[k] *= state.node_scaling.factor[k];
    model.intercept -= model.weights.node[k] * state.node_scaling.centre[k];
  }
  for (std::size_t k = 0; k < model.weights.edge.size(); ++k)
    model.weights.edge[k] *= state.edge_scaling.factor[k];
  return model;
}

void GraphModel::validate() const {
  costs.validate();
  const auto is_negative = [](double weight) { return !(weight >= 0); };
  if (std::any_of(weights.edge.begin(), weights.edge.end(), is_negative))
    throw Error("an edge weight cannot be negative");
  require_fit(majority == 0 || majority == 1, "majority labels");
}

GraphModel train(std::vector<GraphExample> examples, const GraphOptions& options) {
  GraphTrainer trainer(std::move(examples), options);
  while (!trainer.done()) trainer.step();
  return trainer.model();
}

std::vector<Fold> make_folds(std::span<const GraphExample> examples, std::size_t count, std::uint64_t seed) {
  // Each example becomes one row, of all that prediction reads.
  FeatureMatrix rows{examples.size(), 0, {}, {}, {0}};
  for (const GraphExample& example : examples) {
    std::uint32_t column = 0;
    const auto append = [&](const auto& values) {
      for (const auto value : values) {
        rows.values.push_back(static_cast<float>(value));
        rows.indices.push_back(column++);
      }
    };
    append(example.node_features.values);
    append(example.edge_features.values);
    append(example.known);
    for (const auto& ends : example.edges) append(ends);
    rows.row_starts.push_back(rows.values.size());
    rows.columns = std::max<std::size_t>(rows.columns, column);
  }
  return make_folds(rows, count, seed);
}

Game game_for(const GraphModel& model, const GraphExample& example) {
  require_widths(example, model.weights.node.size(), model.weights.edge.size());
  Game game{{}, {}, example.known, model.costs};
  weigh_example(example, model.weights, model.intercept, game);
  game.validate();
  return game;
}

GraphPrediction predict(const GraphModel& model, const GraphExample& example) {
  Predictor predictor(model.loss);
  const Game game = game_for(model, example);
  const GameSolution& played = predictor.play(game);
  return {played.prediction, played.predictor, levels(game)};
}

Labelling predict_labels(const GraphModel& model, const GraphExample& example) {
  Labelling labels;
  Predictor(model.loss).label(game_for(model, example), labels);
  return labels;
}

Evaluation evaluate(const GraphModel& model, std::span<const GraphExample> examples,
                    const ParallelFor& parallel) {
  const Target target{"label"};
  const Scorer empty({&target, 1}, {model.majority}, model.costs);
  return score(empty, examples.size(), parallel, [&](Scorer& scorer, std::size_t k) {
    if (examples[k].labels.empty()) return;
    Predictor(model.loss).score(game_for(model, examples[k]), examples[k].labels, scorer);
  });
}

}  // namespace arcut
