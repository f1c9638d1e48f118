#include "tasks/fill/cut.hpp"

#include <algorithm>

#include "game/distributions.hpp"
#include "tasks/predictor.hpp"

namespace arcut::filling {
namespace {

Cut cut_two_classes(const Game& game, bool scored) {
  Cut cut{{.scores = std::vector<double>(game.unary.size(), 1)}, {game.unary.size(), 1}};
  Labelling labels;
  if (scored) {
    const GameSolution played = solve_by_two_cuts(game);
    labels = played.prediction;
    for (std::size_t node = 0; node < labels.size(); ++node)
      cut.column.scores[node] = std::max(played.predictor[node], 1 - played.predictor[node]);
  } else {
    Predictor(Loss::kArc).label(game, labels);
  }
  cut.column.of_row.assign(labels.begin(), labels.end());
  cut.levels.values.assign(game.unary.begin(), game.unary.end());
  for (const auto& [a, b, weight] : game.edges) {
    cut.levels(a, 0) += static_cast<float>(labels[b] == 1 ? weight : -weight);
    cut.levels(b, 0) += static_cast<float>(labels[a] == 1 ? weight : -weight);
  }
  return cut;
}

// A score is the predictor's strategy in the node's own game, with all other nodes known.
Cut cut_many_classes(PottsGame game, bool scored) {
  Cut cut{{best_labelling(game), std::vector<double>(game.nodes(), 1)}, {game.nodes(), game.classes()}};
  const std::vector<int>& labels = cut.column.of_row;
  for (const auto& [a, b, weight] : game.edges) {
    game.unary(a, labels[b]) += weight;
    game.unary(b, labels[a]) += weight;
  }
  cut.levels.values.assign(game.unary.values.begin(), game.unary.values.end());
  for (std::size_t node = 0; scored && node < game.nodes(); ++node) {
    if (!game.is_free(node)) continue;
    const std::span<const double> worth = game.unary.row(node);
    cut.column.scores[node] = std::clamp(worth[labels[node]] - threshold(worth, 1), 0.0, 1.0);
  }
  return cut;
}

Cut cut_of(const Evidence& evidence, const SharedWeights& weights, bool scored) {
  Cut cut = evidence.classes() == 2 ? cut_two_classes(evidence.game(weights, 1), scored)
                                    : cut_many_classes(evidence.potts_game(weights), scored);
  const std::vector<int>& known = evidence.known();
  cut.column.filled = static_cast<std::size_t>(std::count(known.begin(), known.end(), ClassColumn::kBlank));
  return cut;
}

}  // namespace

Cut cut_nodes(const Evidence& evidence, const SharedWeights& weights) {
  return cut_of(evidence, weights, /*scored=*/false);
}

Cut cut_rows(const Evidence& evidence, const SharedWeights& weights, Loss loss) {
  Cut cut = cut_of(evidence, weights, /*scored=*/loss == Loss::kArc);
  const Subgraph& subgraph = evidence.subgraph();
  cut.column.of_row = subgraph.by_row(cut.column.of_row);
  cut.column.scores = subgraph.by_row(cut.column.scores);
  cut.levels = cut.levels.select(subgraph.by_row(indices_below(cut.levels.rows)));
  return cut;
}

}  // namespace arcut::filling
