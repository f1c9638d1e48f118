#include "tasks/graphs/many_classes.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "game/relaxation.hpp"
#include "learn/potts_loss.hpp"
#include "scoring/scorer.hpp"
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

// The bound holds for any filling of the blanks, less the errors on them. A class that the model lacks is
// one error for sure.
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

// A label for each class of each node, as scoring takes them.
template <class Labels>
Labelling one_hot(const Target& target, const Labels& classes) {
  LabelMatrix labels(classes.size(), target.width());
  for (std::size_t node = 0; node < labels.rows; ++node) target.set_class(classes[node], labels.row(node));
  return labels.values;
}

// Each class's unary term, and the edges to the neighbours that are predicted to have it.
Matrix<double> support(const PottsGame& game, const ClassLabelling& prediction) {
  Matrix<double> levels = game.unary;
  for (const auto& [a, b, weight] : game.edges) {
    levels(a, prediction[b]) += weight;
    levels(b, prediction[a]) += weight;
  }
  return levels;
}

}  // namespace

void require_fit_for_classes(const std::vector<GraphExample>& examples, std::size_t classes,
                             const GraphOptions& options) {
  if (options.miss_cost != 1)
    throw Error("with more than two classes every error costs 1, so a miss cannot cost more or less");
  if (options.label_noise && options.label_noise->missed != options.label_noise->false_alarm) {
    throw Error("with more than two classes, wrong labels have one rate");
  }
  std::size_t nodes = 0;
  std::size_t edges = 0;
  for (const GraphExample& example : examples) {
    nodes += example.node_features.rows;
    edges += example.edges.size();
  }
  require_room_to_relax(nodes, edges, classes);
}

LabelledLoss loss_of_classes(std::vector<SharedExample> examples, std::size_t classes,
                             const SharedWeights& shape, const SharedOptions& options) {
  return potts_loss(std::move(examples), classes, shape, options);
}

PottsGame potts_game_for(const GraphModel& model, const GraphExample& example) {
  if (!model.classes) throw Error("a model of two classes plays no Potts game");
  PottsGame game = in_rows(weighed(model, example), model.class_count());
  game.known.assign(example.known.begin(), example.known.end());
  game.validate();
  return game;
}

GraphPrediction predict_classes(const GraphModel& model, const GraphExample& example) {
  const PottsGame game = potts_game_for(model, example);
  PottsSolution played = play(game, model.loss);
  return {{played.prediction.begin(), played.prediction.end()},
          std::move(played.predictor.values),
          support(game, played.prediction).values};
}

Labelling best_classes(const GraphModel& model, const GraphExample& example) {
  const ClassLabelling labels = best_labelling(potts_game_for(model, example));
  return {labels.begin(), labels.end()};
}

Evaluation evaluate_classes(const GraphModel& model, std::span<const GraphExample> examples,
                            const ParallelFor& parallel) {
  const Target target = target_of(model);
  const Scorer empty({&target, 1}, one_hot(target, Labelling{model.majority}));
  return score(empty, examples.size(), parallel, [&](Scorer& scorer, std::size_t k) {
    const Labelling& truth = examples[k].labels;
    if (truth.empty()) return;
    const PottsGame game = potts_game_for(model, examples[k]);
    const PottsSolution played = play(game, model.loss);
    const std::vector<double>& strategy = played.predictor.values;
    scorer.add({one_hot(target, played.prediction), strategy, strategy, one_hot(target, game.known),
                loss_on(game, played, truth, model.loss)},
               one_hot(target, truth));
  });
}

}  // namespace arcut
