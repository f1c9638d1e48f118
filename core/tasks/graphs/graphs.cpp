#include "arcut/tasks/graphs.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "features/scaling.hpp"
#include "learn/cutting_planes/tuning.hpp"
#include "tasks/graphs/stored_graph.hpp"

namespace arcut {
namespace {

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
      seen.rows += row.empty() ? 1 : row.size() / seen.columns;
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

// Counts the node features of all examples and classes from the same origins, and returns those.
std::vector<double> share_origins(std::vector<GraphExample>& examples, std::size_t features) {
  const auto has_none = [](const GraphExample& example) { return example.node_origins.empty(); };
  if (std::all_of(examples.begin(), examples.end(), has_none)) return std::vector<double>(features);
  std::vector<double> values;
  for (const GraphExample& example : examples) {
    const Matrix<float>& own = example.node_features;
    for (std::size_t k = 0; k < own.values.size(); ++k)
      values.push_back(own.values[k] + example.node_origin(k % own.columns));
  }
  FeatureMatrix all = to_features(values, values.size() / features, features);
  auto next = all.values.begin();
  for (GraphExample& example : examples) {
    for (float& value : example.node_features.values) value = *next++;
    example.node_origins.clear();
  }
  all.origins.resize(features);
  return std::move(all.origins);
}

// A row may hold the features of several classes, which are scaled alike.
void scale(Matrix<float>& features, const Scaling& scaling) {
  if (features.values.empty()) return;
  const std::size_t columns = scaling.factor.size();
  const std::size_t rows = features.values.size() / columns;
  features.values = scaled({rows, columns, std::move(features.values)}, scaling).values;
}

Label commonest_label(std::span<const GraphExample> examples, std::size_t classes) {
  std::vector<std::size_t> counts(classes);
  for (const GraphExample& example : examples) {
    for (const Label label : example.labels) {
      if (label != kUnknown) ++counts[label];
    }
  }
  return static_cast<Label>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

// Also replaces node features that come for each of two classes by their differences.
NodeLayout choose_layout(std::vector<GraphExample>& examples, std::size_t least_classes) {
  for (GraphExample& example : examples) {
    if (example.feature_classes == 2) example = with_feature_differences(std::move(example));
    example.validate();
  }
  const std::size_t columns = width(examples, &GraphExample::node_features);
  const std::size_t feature_classes = examples.empty() ? 0 : examples.front().feature_classes;
  if (feature_classes > 0) return {columns / feature_classes, feature_classes, /*shared=*/true};
  const std::size_t classes = std::max(count_classes(examples), least_classes);
  return {columns, classes > 2 ? classes : 1};
}

void require_trainable(std::span<const GraphExample> examples, const GraphOptions& options,
                       std::size_t classes) {
  if (classes == 2) {
    Labelling all;
    for (const GraphExample& example : examples)
      all.insert(all.end(), example.labels.begin(), example.labels.end());
    require_some_zero(all);
  } else if (options.miss_cost != 1) {
    throw Error("with more than two classes every error costs 1, so a miss cannot cost more or less");
  } else if (options.label_noise && options.label_noise->missed != options.label_noise->false_alarm) {
    throw Error("with more than two classes, wrong labels have one rate");
  }
}

// Where features come for each class, the intercepts only say which classes are common. All the nodes of one
// graph tell the same story about that, so the intercepts' regularisation counts graphs and not nodes.
std::vector<double> least_strength(const NodeLayout& layout, std::size_t graphs) {
  constexpr double kStrongest = 0.1;
  std::vector<double> strength(layout.first_intercept());
  if (layout.shared) strength.resize(layout.size(), std::min(1 / static_cast<double>(graphs), kStrongest));
  return strength;
}

}  // namespace

struct GraphTrainer::State {
  GraphModel settings;
  GraphOptions options;
  NodeLayout layout;
  std::vector<double> node_origins;
  Scaling node_scaling;
  Scaling edge_scaling;
  std::optional<SharedLoss> loss;
  TunedFit fit;
  std::optional<Steps<>> training;
  Progress progress;
  double tuning_share = 0;  // of all the work
};

GraphTrainer::GraphTrainer(std::vector<GraphExample> examples, const GraphOptions& options)
    : state_(make_hidden<State>()) {
  validate_options(options);
  if (options.label_noise) options.label_noise->validate(options.loss);
  State& state = *state_;
  state.layout = choose_layout(examples, options.classes);
  const NodeLayout& layout = state.layout;
  const std::size_t classes = std::max<std::size_t>(layout.terms, 2);
  const std::size_t edge_width = width(examples, &GraphExample::edge_features);
  for (GraphExample& example : examples) {
    require_widths(example, layout, edge_width);
    if (options.edges) continue;
    example.edges.clear();
    example.shape.clear();
    example.edge_features = {0, edge_width};
  }
  const AdversaryMaker adversary = adversary_for(classes);
  require_trainable(examples, options, classes);
  for (GraphExample& example : examples) example.labels.resize(example.node_features.rows, kUnknown);
  state.node_origins = share_origins(examples, layout.features);
  SeenFeatures seen{{0, layout.features}, {0, edge_width}};
  for (const GraphExample& example : examples) seen.add(example);
  state.node_scaling = fit_unit_columns(seen.nodes, /*centred=*/true);
  state.edge_scaling = fit_unit_columns(seen.edges, /*centred=*/false);
  state.settings = {options.loss, {options.miss_cost}};
  state.settings.majority = commonest_label(examples, classes);
  state.options = options;

  std::vector<SharedExample> shared;
  for (GraphExample& example : examples) {
    scale(example.node_features, state.node_scaling);
    scale(example.edge_features, state.edge_scaling);
    shared.push_back({nullptr, std::move(example.labels), std::move(example.known), example.shape});
    shared.back().graph = std::make_shared<StoredGraph>(std::move(example), layout);
  }
  const SharedWeights zero{std::vector<double>(layout.size()), std::vector<double>(edge_width)};
  state.loss.emplace(SharedProblem{std::move(shared), zero, options.loss, state.settings.costs,
                                   options.parallel, classes, adversary});
  const auto noise = options.loss == Loss::kArc ? options.label_noise : LabelNoise();
  TuningOptions tuning{options.lambda, options.mu, noise, options.gap, options.max_iterations};
  tuning.least_strength = least_strength(layout, examples.size());
  state.training.emplace(fit_tuned(*state.loss, tuning, state.fit));
  if (state.fit.is_tuning) {
    state.tuning_share = 0.8;
  } else {
    state.progress.stage = Progress::Stage::kTraining;
  }
}

void GraphTrainer::step() {
  State& state = *state_;
  state.training->step();
  const Convergence& convergence = state.fit.convergence;
  if (state.fit.is_tuning) {
    // Nothing says how many steps tuning will take.
    state.progress.fraction += (state.tuning_share - state.progress.fraction) / 100;
    state.progress.convergence = convergence;
  } else {
    state.progress.report(convergence, state.options.gap, done(), state.tuning_share);
  }
}

bool GraphTrainer::done() const {
  return state_->fit.has_ended && !state_->fit.is_tuning;
}

const Progress& GraphTrainer::progress() const {
  return state_->progress;
}

GraphModel GraphTrainer::model() const {
  const State& state = *state_;
  GraphModel model = state.settings;
  const TunedFit& fit = state.fit;
  model.lambda = fit.lambda;
  model.mu = state.options.mu.value_or(model.lambda);
  model.label_noise = fit.labels.noise;
  if (fit.labels.changed > 0) {
    model.label_noise = {fit.labels.changed, fit.labels.changed};
    model.mended = true;
  }
  model.convergence = fit.convergence;
  const NodeLayout& layout = state.layout;
  model.weights = split(fit.weights, layout.size());
  std::vector<double>& node = model.weights.node;
  std::vector<double> intercepts(node.end() - static_cast<std::ptrdiff_t>(layout.terms), node.end());
  node.resize(layout.first_intercept());
  for (std::size_t k = 0; k < node.size(); ++k) node[k] *= state.node_scaling.factor[k % layout.features];
  for (std::size_t term = 0; term < layout.terms; ++term) {
    for (std::size_t k = 0; k < layout.features; ++k) {
      const double centre = state.node_origins[k] + state.node_scaling.centre[k];
      intercepts[term] -= node[layout.first_weight(term) + k] * centre;
    }
  }
  if (layout.terms == 1) {
    model.intercept = intercepts.front();
  } else {
    model.classes = {std::move(intercepts), layout.shared};
  }
  for (std::size_t k = 0; k < model.weights.edge.size(); ++k)
    model.weights.edge[k] *= state.edge_scaling.factor[k];
  return model;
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

}  // namespace arcut
