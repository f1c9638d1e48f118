#include "tasks/graphs/stored_graph.hpp"

#include <numeric>
#include <string>

#include "arcut/error.hpp"

namespace arcut {
namespace {

double dot(std::span<const float> features, const double* weights) {
  return std::inner_product(features.begin(), features.end(), weights, 0.0);
}

void add_times(double factor, std::span<const float> features, double* sum) {
  if (factor == 0) return;
  for (std::size_t k = 0; k < features.size(); ++k) sum[k] += factor * features[k];
}

std::string node_features_for(std::size_t classes) {
  return classes == 0 ? "one row of node features"
                      : "node features for each of " + std::to_string(classes) + " classes";
}

}  // namespace

void weigh_example(const GraphExample& example, const NodeLayout& layout, const SharedWeights& weights,
                   Game& game) {
  const std::size_t nodes = example.node_features.rows;
  game.unary.resize(nodes * layout.terms);
  for (std::size_t term = 0; term < layout.terms; ++term) {
    const double* set = weights.node.data() + layout.first_weight(term);
    double intercept = weights.node[layout.first_intercept() + term];
    for (std::size_t k = 0; nodes > 0 && k < layout.features; ++k)
      intercept += set[k] * example.node_origin((layout.shared ? term * layout.features : 0) + k);
    for (std::size_t node = 0; node < nodes; ++node) {
      game.unary[node * layout.terms + term] = intercept + dot(layout.features_of(example, node, term), set);
    }
  }
  game.edges.resize(example.edges.size());
  for (std::size_t id = 0; id < game.edges.size(); ++id) {
    game.edges[id] = {example.edges[id][0], example.edges[id][1],
                      dot(example.edge_features.row(id), weights.edge.data())};
  }
}

void StoredGraph::add_features(std::span<const double> node_factors, std::span<const double> edge_factors,
                               SharedWeights& sum) const {
  for (std::size_t term = 0; term < layout_.terms; ++term) {
    double* set = sum.node.data() + layout_.first_weight(term);
    double total = 0;
    for (std::size_t node = 0; node < example_.node_features.rows; ++node) {
      const double factor = node_factors[node * layout_.terms + term];
      add_times(factor, layout_.features_of(example_, node, term), set);
      total += factor;
    }
    sum.node[layout_.first_intercept() + term] += total;
  }
  for (std::size_t id = 0; id < edge_factors.size(); ++id) {
    add_times(edge_factors[id], example_.edge_features.row(id), sum.edge.data());
  }
}

GraphExample with_feature_differences(GraphExample example) {
  example.validate();
  const Matrix<float>& both = example.node_features;
  Matrix<float> differences(both.rows, both.columns / 2);
  for (std::size_t node = 0; node < both.rows; ++node) {
    for (std::size_t k = 0; k < differences.columns; ++k) {
      differences(node, k) = both(node, differences.columns + k) - both(node, k);
    }
  }
  if (std::vector<double>& origins = example.node_origins; !origins.empty()) {
    for (std::size_t k = 0; k < differences.columns; ++k)
      origins[k] = origins[differences.columns + k] - origins[k];
    origins.resize(differences.columns);
  }
  example.node_features = std::move(differences);
  example.feature_classes = 0;
  return example;
}

void require_widths(const GraphExample& example, const NodeLayout& layout, std::size_t edge_features) {
  example.validate();
  const std::size_t classes = layout.shared ? layout.terms : 0;
  if (example.feature_classes != classes) {
    throw Error("an example has " + node_features_for(example.feature_classes) + " where the model takes " +
                node_features_for(classes));
  }
  const std::size_t node_features = layout.features * std::max<std::size_t>(classes, 1);
  for (const auto& [features, wanted, kind] : {std::tuple(&example.node_features, node_features, " node"),
                                               std::tuple(&example.edge_features, edge_features, " edge")}) {
    if (features->rows == 0 || features->columns == wanted) continue;
    throw Error("an example has " + std::to_string(features->columns) + kind + " features where " +
                std::to_string(wanted) + " are needed");
  }
}

Game weighed(const GraphModel& model, const GraphExample& example) {
  model.validate();
  NodeLayout layout{model.node_features()};
  SharedWeights weights = model.weights;
  if (model.classes) {
    layout.terms = model.class_count();
    layout.shared = model.classes->shared;
    weights.node.insert(weights.node.end(), model.classes->intercepts.begin(),
                        model.classes->intercepts.end());
  } else {
    weights.node.push_back(model.intercept);
  }
  require_widths(example, layout, weights.edge.size());
  Game game{.known = example.known, .costs = model.costs};
  weigh_example(example, layout, weights, game);
  return game;
}

Target target_of(const GraphModel& model) {
  Target target{"label", model.classes ? TargetKind::kClasses : TargetKind::kTwoValued, {}};
  for (std::size_t label = 0; label < model.class_count(); ++label)
    target.classes.push_back(std::to_string(label));
  return target;
}

}  // namespace arcut
