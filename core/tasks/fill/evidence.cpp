#include "tasks/fill/evidence.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "game/distributions.hpp"
#include "tasks/predictor.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kBatchRows = 512;

// A feature that varies little is scaled up, and the intercept down, so that one λ suits all their weights.
// Version 1's models were learned on these scales and this margin, so keep them.
constexpr std::array<float, kNodeFeatures> kScales{2, 4, 1, 1, 0.2F};
constexpr float kLargestMargin = 3;  // a classifier is sure at ±1, and far beyond that only extrapolates

// Each class gets this much times its share of the labels, so that a node which no label reaches takes the
// commonest class.
constexpr double kFaintUnary = 1e-6;

// Half of each class's lead over the best of the others, for the classes that have a game. A classifier of
// two classes gives one score, which is that margin already.
Matrix<float> margins_of(const Matrix<float>& scores) {
  const std::size_t first = first_played(scores.columns);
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

Matrix<float> scores_of(const MultiLabelModel& classifier, const View& view,
                        std::span<const std::size_t> rows, const ParallelFor& parallel) {
  Matrix<float> scores(rows.size(), classifier.intercepts.size());
  for_batches(parallel, rows.size(), kBatchRows, [&](std::size_t first, std::size_t end) {
    FeatureMatrix inputs = view.inputs(classifier.scaling.kind, rows.subspan(first, end - first));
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

Answers cut_two_classes(const Game& game, bool scored) {
  Answers answers{{}, std::vector<double>(game.unary.size(), 1), {game.unary.size(), 1}};
  Labelling labels;
  if (scored) {
    const GameSolution played = solve_by_two_cuts(game);
    labels = played.prediction;
    for (std::size_t node = 0; node < labels.size(); ++node)
      answers.scores[node] = std::max(played.predictor[node], 1 - played.predictor[node]);
  } else {
    Predictor(Loss::kArc).label(game, labels);
  }
  answers.classes.assign(labels.begin(), labels.end());
  answers.levels.values.assign(game.unary.begin(), game.unary.end());
  for (const auto& [a, b, weight] : game.edges) {
    answers.levels(a, 0) += static_cast<float>(labels[b] == 1 ? weight : -weight);
    answers.levels(b, 0) += static_cast<float>(labels[a] == 1 ? weight : -weight);
  }
  return answers;
}

// A score is the predictor's strategy in the node's own game, with all other nodes known.
Answers cut_many_classes(const PottsGame& game, bool scored) {
  Answers answers{best_labelling(game), std::vector<double>(game.nodes(), 1), {game.nodes(), game.classes()}};
  const std::vector<int>& labels = answers.classes;
  const Matrix<double> levels = class_levels(game, labels);
  answers.levels.values.assign(levels.values.begin(), levels.values.end());
  for (std::size_t node = 0; scored && node < game.nodes(); ++node) {
    if (!game.is_free(node)) continue;
    const std::span<const double> worth = levels.row(node);
    answers.scores[node] = std::clamp(worth[labels[node]] - threshold(worth, 1), 0.0, 1.0);
  }
  return answers;
}

}  // namespace

Evidence::Evidence(const View& view, std::shared_ptr<const Subgraph> subgraph, const ClassNumbers& known,
                   std::size_t classes, std::span<const MultiLabelModel> classifiers,
                   const ParallelFor& parallel)
    : view_(view), subgraph_(std::move(subgraph)), classes_(classes) {
  for (const std::size_t row : subgraph_->rows) known_.push_back(known[row]);
  for (const MultiLabelModel& classifier : classifiers) {
    const NodeFeature feature =
        classifier.settings.features == FeatureKind::kLinear ? kLinearScore : kKernelScore;
    margins_[feature] = margins_of(scores_of(classifier, view, subgraph_->rows, parallel));
  }
  if (view.graph() == FillGraph::kNone) return;
  const auto [near, far] = view.spread(known, classes_, *subgraph_, parallel);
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
  view_.with_features(subgraph_, node_features(of_class, indices_below(known_.size())))->weigh(weights, game);
  game.known = one_against_rest(known_, of_class);
  return game;
}

// A margin counts for one class and again against its rival, so half of it matches the game of two classes.
PottsGame Evidence::potts_game(const SharedWeights& weights) const {
  PottsGame potts{{known_.size(), classes_}, game(weights, 0).edges, known_};
  const std::vector<std::size_t> nodes = indices_below(known_.size());
  for (std::size_t c = 0; c < classes_; ++c) {
    const auto members = std::count(known_.begin(), known_.end(), static_cast<int>(c));
    const double faint = kFaintUnary * static_cast<double>(members) / static_cast<double>(nodes.size());
    const Matrix<float> features = node_features(c, nodes);
    for (const std::size_t node : nodes) {
      const std::span<const float> own = features.row(node);
      potts.unary(node, c) =
          faint + std::inner_product(own.begin(), own.end(), weights.node.begin(), 0.0) / 2;
    }
  }
  return potts;
}

Answers Evidence::answer_nodes(const SharedWeights& weights, bool scored) const {
  return classes_ == 2 ? cut_two_classes(game(weights, 1), scored)
                       : cut_many_classes(potts_game(weights), scored);
}

Answers Evidence::answer_rows(const SharedWeights& weights, Loss loss) const {
  const auto [classes, scores, levels] = answer_nodes(weights, /*scored=*/loss == Loss::kArc);
  return {subgraph_->by_row(classes), subgraph_->by_row(scores), subgraph_->by_row(levels)};
}

Labelling one_against_rest(const ClassNumbers& classes, std::size_t of_class) {
  Labelling labels;
  for (const int given : classes) {
    labels.push_back(given < 0 ? kUnknown : static_cast<Label>(given == static_cast<int>(of_class)));
  }
  return labels;
}

}  // namespace arcut::filling
