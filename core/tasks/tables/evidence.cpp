#include "tasks/tables/evidence.hpp"

#include <algorithm>
#include <limits>

#include "arcut/error.hpp"
#include "learn/representation.hpp"
#include "learn/scaling.hpp"
#include "tasks/scoring.hpp"

namespace arcut::tables {
namespace {

constexpr std::size_t kBatchRows = 512;
// A classifier is sure at ±1. Far beyond that it is only extrapolating.
constexpr float kLargestMargin = 3;

// A source that varies little is scaled up, and the intercept down, so that one λ suits all their weights.
constexpr std::array<float, kSources> kScales{2, 4, 1, 1, 0.2F};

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
                        const TableGraph& graph, const ParallelFor& parallel) {
  Matrix<float> scores(features.rows, classifier.intercepts.size());
  parallel((features.rows + kBatchRows - 1) / kBatchRows, [&](std::size_t batch) {
    std::vector<std::size_t> rows(std::min(kBatchRows, features.rows - batch * kBatchRows));
    std::iota(rows.begin(), rows.end(), batch * kBatchRows);
    FeatureMatrix inputs = graph.inputs(classifier.scaling.kind, features, rows);
    if (inputs.columns != classifier.schema.width())
      throw Error("the model is damaged: its classifiers do not fit the rest");
    const Matrix<float> part = unary_terms(classifier, scaled(std::move(inputs), classifier.scaling));
    std::copy(part.values.begin(), part.values.end(), scores.row(rows.front()).begin());
  });
  return scores;
}

}  // namespace

TableGraph::TableGraph(std::shared_ptr<const Matrix<float>> points, std::vector<Edge> neighbours,
                       bool with_complete)
    : points_(std::move(points)), spreading_(points_->rows, neighbours) {
  edges_[static_cast<std::size_t>(FillGraph::kNeighbours)] = std::move(neighbours);
  if (with_complete) edges_[static_cast<std::size_t>(FillGraph::kComplete)] = complete_edges(*points_);
}

std::shared_ptr<RowGraph> TableGraph::part(FillGraph graph, std::vector<std::size_t> rows,
                                           Matrix<float> node_features, std::vector<Edge> edges) const {
  // So that a node's edges weigh about the same in all, however many they are.
  const double scale =
      static_cast<double>(points_->rows) / static_cast<double>(this->edges(graph).size() + 1);
  return std::make_shared<RowGraph>(points_, std::move(rows), std::move(node_features), std::move(edges),
                                    scale);
}

FeatureMatrix TableGraph::inputs(ScalingKind scaling, const FeatureMatrix& features,
                                 std::span<const std::size_t> rows) const {
  if (scaling != ScalingKind::kNone) return features.select(rows);
  return {rows.size(), points_->columns, points_->select(rows).values};
}

Evidence::Evidence(const FeatureMatrix& features, const TableGraph& graph, const FillModel::Column& column,
                   std::vector<int> known, const ParallelFor& parallel)
    : known_(std::move(known)), classes_(column.target.classes.size()) {
  for (const MultiLabelModel& classifier : column.classifiers) {
    const Source source = classifier.settings.features == FeatureKind::kLinear ? kLinearScore : kKernelScore;
    margins_[source] = margins_of(scores_of(classifier, features, graph, parallel));
  }
  if (column.graph == FillGraph::kNone) return;
  // The rarer the labels, the further a walk must go to meet a few.
  const auto blanks = std::count(known_.begin(), known_.end(), ClassColumn::kBlank);
  const double share = 1 - static_cast<double>(blanks) / static_cast<double>(known_.size());
  const auto spread = [&](double fading) {
    return margins_of(graph.spreading().surplus(known_, classes_, fading, parallel));
  };
  margins_[kNearSpread] = spread(std::clamp(1.5 * share, 0.01, 0.5));
  margins_[kFarSpread] = spread(std::clamp(0.12 * share, 0.001, 0.5));
}

Matrix<float> Evidence::node_features(std::size_t of_class, std::span<const std::size_t> rows) const {
  Matrix<float> features(rows.size(), kSources);
  for (std::size_t node = 0; node < rows.size(); ++node) {
    for (std::size_t source = 0; source < margins_.size(); ++source) {
      if (margins_[source].rows > 0)
        features(node, source) = margins_[source](rows[node], of_class - first_played(classes_));
    }
    features(node, kIntercept) = 1;
    for (std::size_t source = 0; source < kSources; ++source) features(node, source) *= kScales[source];
  }
  return features;
}

Game Evidence::game(const TableGraph& graph, FillGraph kind, const SharedWeights& weights,
                    std::size_t of_class) const {
  const std::vector<std::size_t> rows = indices_below(known_.size());
  Game game;
  graph.part(kind, rows, node_features(of_class, rows), graph.edges(kind))->weigh(weights, game);
  game.known = one_against_rest(known_, of_class);
  return game;
}

Labelling one_against_rest(std::span<const int> classes, std::size_t of_class) {
  Labelling labels;
  for (const int given : classes) {
    labels.push_back(given < 0 ? kUnknown : static_cast<Label>(given == static_cast<int>(of_class)));
  }
  return labels;
}

FilledColumn decide(const Evidence& evidence, const TableGraph& graph, FillGraph kind,
                    const SharedWeights& weights, std::optional<Loss> scored_by,
                    const ParallelFor& parallel) {
  const std::size_t first = first_played(evidence.classes());
  const std::size_t rows = evidence.known().size();
  FilledColumn column{evidence.known(), std::vector<double>(rows, 1)};
  column.filled =
      static_cast<std::size_t>(std::count(column.of_row.begin(), column.of_row.end(), ClassColumn::kBlank));

  // Of two classes, the first is at level 0 and wins ties.
  std::vector<std::vector<double>> found(evidence.classes(), std::vector<double>(rows));
  parallel(evidence.classes() - first, [&](std::size_t k) {
    const Game game = evidence.game(graph, kind, weights, first + k);
    if (first == 0 || scored_by == Loss::kArc) {
      found[first + k] = levels(game);
      return;
    }
    Labelling labels;
    Predictor(Loss::kArc).label(game, labels);
    found[first + k].assign(labels.begin(), labels.end());
  });
  for (std::size_t row = 0; row < rows; ++row) {
    if (column.of_row[row] != ClassColumn::kBlank) continue;
    std::size_t best = 0;
    for (std::size_t c = 1; c < found.size(); ++c) best = found[c][row] > found[best][row] ? c : best;
    column.of_row[row] = static_cast<int>(best);
    const double level = best < first ? -found[first][row] : found[best][row];
    if (scored_by == Loss::kArc) column.scores[row] = std::clamp((1 + level) / 2, 0.0, 1.0);
  }
  return column;
}

}  // namespace arcut::tables
