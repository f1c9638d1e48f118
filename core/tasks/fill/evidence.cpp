#include "tasks/fill/evidence.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "features/scaling.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kBatchRows = 512;

// A classifier is sure at ±1. Far beyond that it is only extrapolating.
constexpr float kLargestMargin = 3;

// Gives a node that no label reaches the commonest class.
constexpr double kFaintEvidence = 1e-6;

// A feature that varies little is scaled up, and the intercept down, so that one λ suits all their weights.
constexpr std::array<float, kNodeFeatures> kScales{2, 4, 1, 1, 0.2F};

// A column for each class that has a game. One column is a margin already.
Matrix<float> margins_of(const Matrix<float>& scores) {
  const std::size_t first = scores.columns == 1 ? 0 : first_played(scores.columns);
  Matrix<float> margins(scores.rows, scores.columns - first);
  for (std::size_t row = 0; row < scores.rows; ++row) {
    float best = -std::numeric_limits<float>::infinity();
    float second = best;
    for (const float score : scores.row(row)) {
      second = std::max(second, std::min(best, score));
      best = std::max(best, score);
    }
    for (std::size_t c = first; c < scores.columns; ++c) {
      const float own = scores(row, c);
      const float margin = scores.columns == 1 ? own : (own - (own == best ? second : best)) / 2;
      margins(row, c - first) = std::max(-kLargestMargin, std::min(kLargestMargin, margin));
    }
  }
  return margins;
}

Matrix<float> scores_of(const MultiLabelModel& classifier, const FeatureMatrix& features,
                        const TableGraph& graph, std::span<const std::size_t> rows,
                        const ParallelFor& parallel) {
  Matrix<float> scores(rows.size(), classifier.intercepts.size());
  for_batches(parallel, rows.size(), kBatchRows, [&](std::size_t first, std::size_t end) {
    FeatureMatrix inputs = graph.inputs(classifier.scaling.kind, features, rows.subspan(first, end - first));
    if (inputs.columns != classifier.schema.width())
      throw Error("the model is damaged: its classifiers do not fit the rest");
    const Matrix<float> part =
        linear_terms(model_features(classifier, std::move(inputs)), indices_below(end - first),
                     classifier.weights, classifier.intercepts);
    std::copy(part.values.begin(), part.values.end(), scores.row(first).begin());
  });
  // Classes that share a game are sure at a lead of 1, and those that each play the rest at a lead of 2.
  if (classifier.class_games && scores.columns > 1) {
    for (float& score : scores.values) score *= 2;
  }
  return scores;
}

}  // namespace

Evidence::Evidence(const FeatureMatrix& features, const TableGraph& graph, const FillModel::Column& column,
                   std::span<const int> known, std::shared_ptr<const Subgraph> subgraph,
                   const ParallelFor& parallel)
    : graph_(graph),
      kind_(column.graph),
      subgraph_(std::move(subgraph)),
      classes_(column.target.classes.size()) {
  for (const std::size_t row : subgraph_->rows) known_.push_back(known[row]);
  for (const MultiLabelModel& classifier : column.classifiers) {
    const NodeFeature feature =
        classifier.settings.features == FeatureKind::kLinear ? kLinearScore : kKernelScore;
    margins_[feature] = margins_of(scores_of(classifier, features, graph, subgraph_->rows, parallel));
  }
  if (column.graph == FillGraph::kNone) return;
  const auto [near, far] = graph.spread(known, classes_, *subgraph_, parallel);
  margins_[kNearSpread] = margins_of(near);
  margins_[kFarSpread] = margins_of(far);
}

Matrix<float> Evidence::node_features(std::size_t of_class, std::span<const std::size_t> nodes) const {
  Matrix<float> features(nodes.size(), kNodeFeatures);
  for (std::size_t feature = 0; feature < margins_.size(); ++feature) {
    if (margins_[feature].rows == 0) continue;
    for (std::size_t k = 0; k < nodes.size(); ++k)
      features(k, feature) =
          kScales[feature] * margins_[feature](nodes[k], of_class - first_played(classes_));
  }
  for (std::size_t k = 0; k < nodes.size(); ++k) features(k, kIntercept) = kScales[kIntercept];
  return features;
}

Game Evidence::game(const SharedWeights& weights, std::size_t of_class) const {
  Game game;
  graph_.with_features(kind_, subgraph_, node_features(of_class, indices_below(known_.size())))
      ->weigh(weights, game);
  game.known = one_against_rest(known_, of_class);
  return game;
}

// A margin counts for one class and again against its rival, so half of it matches the game of two classes.
PottsGame Evidence::potts_game(const SharedWeights& weights) const {
  PottsGame potts{{known_.size(), classes_}, game(weights, 0).edges, known_};
  const std::vector<std::size_t> nodes = indices_below(known_.size());
  for (std::size_t c = 0; c < classes_; ++c) {
    const auto members = std::count(known_.begin(), known_.end(), static_cast<int>(c));
    const double faint = kFaintEvidence * static_cast<double>(members) / static_cast<double>(nodes.size());
    const Matrix<float> features = node_features(c, nodes);
    for (const std::size_t node : nodes) {
      const std::span<const float> own = features.row(node);
      potts.unary(node, c) =
          faint + std::inner_product(own.begin(), own.end(), weights.node.begin(), 0.0) / 2;
    }
  }
  return potts;
}

Labelling one_against_rest(std::span<const int> classes, std::size_t of_class) {
  Labelling labels;
  for (const int given : classes) {
    labels.push_back(given < 0 ? kUnknown : static_cast<Label>(given == static_cast<int>(of_class)));
  }
  return labels;
}

}  // namespace arcut::filling
