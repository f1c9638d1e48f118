// The solvers for graphs of more than two classes.
#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "tasks/graphs/solvers.hpp"
#include "tasks/graphs/stored_graph.hpp"

namespace arcut {
namespace {

// The hinge has no mixed strategy, so there the predictor is the prediction again.
PottsSolution play(const PottsGame& game, Loss loss) {
  if (loss == Loss::kArc) return solve_by_relaxation(game);
  PottsSolution solution{.predictor = {game.nodes(), game.classes()}, .prediction = best_labelling(game)};
  for (std::size_t node = 0; node < game.nodes(); ++node)
    solution.predictor(node, solution.prediction[node]) = 1;
  return solution;
}

// The loss bounds the errors against any labelling. So a node with no label takes its predicted class, and
// the errors expected there are taken off. A class that the model lacks is one error for sure.
double loss_on(PottsGame game, const PottsSolution& played, std::span<const Label> truth, Loss loss) {
  ClassLabelling filled = played.prediction;
  double adjustment = 0;
  for (std::size_t node = 0; node < filled.size(); ++node) {
    if (!game.is_free(node)) continue;
    if (truth[node] != kUnknown && truth[node] < static_cast<int>(game.classes())) {
      filled[node] = truth[node];
    } else {
      adjustment += played.predictor(node, filled[node]) - (truth[node] == kUnknown ? 1 : 0);
    }
  }
  if (loss == Loss::kHinge) add_errors(game, filled);
  const double upper = loss == Loss::kArc ? played.upper : potential_bound(game);
  return std::max(upper - potential(game, filled), 0.0) + adjustment;
}

// The evidence for each class of each node: its unary term, plus the weights of the edges to the neighbours
// that are predicted to have that class.
Matrix<double> support(const PottsGame& game, const ClassLabelling& prediction) {
  Matrix<double> levels = game.unary;
  for (const auto& [a, b, weight] : game.edges) {
    levels(a, prediction[b]) += weight;
    levels(b, prediction[a]) += weight;
  }
  return levels;
}

void require_trainable_classes(std::span<const GraphExample> /*examples*/, const GraphOptions& options) {
  if (options.miss_cost != 1)
    throw Error("with more than two classes every error costs 1, so a miss cannot cost more or less");
  if (options.label_noise && options.label_noise->missed != options.label_noise->false_alarm) {
    throw Error("with more than two classes, wrong labels have one rate");
  }
}

GraphPrediction predict_classes(const GraphModel& model, const GraphExample& example) {
  const PottsGame game = potts_game_for(model, example);
  PottsSolution played = play(game, model.loss);
  return {{played.prediction.begin(), played.prediction.end()},
          std::move(played.predictor.values),
          support(game, played.prediction).values};
}

void score_classes(const GraphModel& model, const GraphExample& example, Scorer& scorer) {
  const Target target = target_of(model);
  const PottsGame game = potts_game_for(model, example);
  const PottsSolution played = play(game, model.loss);
  const std::vector<double>& strategy = played.predictor.values;
  scorer.add({one_hot(target, played.prediction).values, strategy, strategy,
              one_hot(target, game.known).values, loss_on(game, played, example.labels, model.loss)},
             one_hot(target, example.labels).values);
}

}  // namespace

GraphSolvers many_class_solvers() {
  return {require_trainable_classes, expansion_adversary, predict_classes, score_classes};
}

PottsGame potts_game_for(const GraphModel& model, const GraphExample& example) {
  if (!model.classes) throw Error("a model of two classes plays no Potts game");
  PottsGame game = in_rows(weighed(model, example), model.class_count());
  game.validate();
  return game;
}

}  // namespace arcut
