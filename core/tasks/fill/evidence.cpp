#include "tasks/fill/evidence.hpp"

#include <algorithm>
#include <limits>

#include "arcut/error.hpp"
#include "features/scaling.hpp"
#include "game/level_solver.hpp"
#include "tasks/predictor.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kBatchRows = 512;

// Clipped levels name most rows' class. Only where several share the top are their exact levels worked out.
void break_ties(const Evidence& evidence, const SharedWeights& weights,
                std::vector<std::vector<double>>& levels, const ParallelFor& parallel) {
  const std::size_t rows = evidence.known().size();
  std::vector<double> tied_at(rows, std::numeric_limits<double>::quiet_NaN());
  for (std::size_t row = 0; row < rows; ++row) {
    double top = -std::numeric_limits<double>::infinity();
    int sharing = 0;
    for (const std::vector<double>& level : levels) {
      if (level[row] > top) sharing = 0;
      if (level[row] >= top) ++sharing;
      top = std::max(top, level[row]);
    }
    if (sharing > 1) tied_at[row] = top;
  }
  parallel(levels.size(), [&](std::size_t of_class) {
    std::vector<double>& level = levels[of_class];
    Labelling is_tied(rows);
    for (std::size_t row = 0; row < rows; ++row)
      is_tied[row] = static_cast<Label>(level[row] == tied_at[row]);
    if (std::count(is_tied.begin(), is_tied.end(), 1) == 0) return;
    LevelSolver solver;
    solver.solve(evidence.game(weights, of_class), {}, LevelSolver::kAllBands, is_tied);
    for (std::size_t row = 0; row < rows; ++row) {
      if (is_tied[row] != 0) level[row] = solver.levels()[row];
    }
  });
}

// A classifier is sure at ±1. Far beyond that it is only extrapolating.
constexpr float kLargestMargin = 3;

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
    const Matrix<float> part = unary_terms(classifier, scaled(std::move(inputs), classifier.scaling));
    std::copy(part.values.begin(), part.values.end(), scores.row(first).begin());
  });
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

Labelling one_against_rest(std::span<const int> classes, std::size_t of_class) {
  Labelling labels;
  for (const int given : classes) {
    labels.push_back(given < 0 ? kUnknown : static_cast<Label>(given == static_cast<int>(of_class)));
  }
  return labels;
}

FilledColumn decide(const Evidence& evidence, const SharedWeights& weights, std::optional<Loss> scored_by,
                    const ParallelFor& parallel) {
  const std::size_t first = first_played(evidence.classes());
  const std::size_t rows = evidence.known().size();
  FilledColumn column{evidence.known(), std::vector<double>(rows, 1)};
  column.filled =
      static_cast<std::size_t>(std::count(column.of_row.begin(), column.of_row.end(), ClassColumn::kBlank));

  // Of two classes, the first is at level 0 and wins ties.
  std::vector<std::vector<double>> found(evidence.classes(), std::vector<double>(rows));
  parallel(evidence.classes() - first, [&](std::size_t k) {
    const Game game = evidence.game(weights, first + k);
    std::vector<double>& level = found[first + k];
    if (scored_by == Loss::kArc) {
      // Beyond ±1 the level no longer matters, and most nodes lie there.
      level = solve_by_two_cuts(game).predictor;
      for (double& p : level) p = 2 * p - 1;
    } else {
      Labelling labels;
      Predictor(Loss::kArc).label(game, labels);
      level.assign(labels.begin(), labels.end());
    }
  });
  if (first == 0) break_ties(evidence, weights, found, parallel);
  for (std::size_t row = 0; row < rows; ++row) {
    if (column.of_row[row] != ClassColumn::kBlank) continue;
    std::size_t best = 0;
    for (std::size_t c = 1; c < found.size(); ++c) {
      if (found[c][row] > found[best][row]) best = c;
    }
    column.of_row[row] = static_cast<int>(best);
    const double level = best < first ? -found[first][row] : found[best][row];
    if (scored_by == Loss::kArc) column.scores[row] = std::clamp((1 + level) / 2, 0.0, 1.0);
  }
  return column;
}

FilledColumn decide_rows(const Evidence& evidence, const SharedWeights& weights, Loss loss,
                         const ParallelFor& parallel) {
  FilledColumn column = decide(evidence, weights, loss, parallel);
  column.of_row = evidence.subgraph().by_row(column.of_row);
  column.scores = evidence.subgraph().by_row(column.scores);
  return column;
}

}  // namespace arcut::filling
