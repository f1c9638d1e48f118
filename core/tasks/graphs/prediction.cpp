// What a model for graphs answers, and how well.
#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/graphs.hpp"
#include "base/wording.hpp"
#include "learn/potts_loss.hpp"
#include "tasks/graphs/stored_graph.hpp"
#include "tasks/predictor.hpp"

namespace arcut {
namespace {

// With unary terms in runs of one a class, if there are more than two.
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
  Game game;
  weigh_example(example, layout, weights, game);
  return game;
}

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

Evaluation evaluate_classes(const GraphModel& model, std::span<const GraphExample> examples,
                            const ParallelFor& parallel) {
  Target target{"label", TargetKind::kClasses, {}};
  for (std::size_t label = 0; label < model.class_count(); ++label)
    target.classes.push_back(std::to_string(label));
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

}  // namespace

void GraphModel::validate() const {
  costs.validate();
  const auto is_negative = [](double weight) { return !(weight >= 0); };
  if (std::any_of(weights.edge.begin(), weights.edge.end(), is_negative))
    throw Error("an edge weight cannot be negative");
  if (classes) {
    require_fit(class_count() > 2 && class_count() <= kMaxGraphClasses, "intercepts");
    require_fit(classes->shared || weights.node.size() % class_count() == 0, "node weights");
  }
  require_fit(majority >= 0 && majority < static_cast<int>(class_count()), "majority labels");
}

Game game_for(const GraphModel& model, const GraphExample& example) {
  if (model.classes) throw Error("a model of more than two classes plays a Potts game");
  if (example.feature_classes == 2) return game_for(model, with_feature_differences(example));
  Game game = weighed(model, example);
  game.known = example.known;
  game.costs = model.costs;
  game.validate();
  return game;
}

PottsGame potts_game_for(const GraphModel& model, const GraphExample& example) {
  if (!model.classes) throw Error("a model of two classes plays no Potts game");
  PottsGame game = in_rows(weighed(model, example), model.class_count());
  game.known.assign(example.known.begin(), example.known.end());
  game.validate();
  return game;
}

GraphPrediction predict(const GraphModel& model, const GraphExample& example) {
  if (model.classes) {
    PottsSolution played = play(potts_game_for(model, example), model.loss);
    return {{played.prediction.begin(), played.prediction.end()}, std::move(played.predictor.values), {}};
  }
  Predictor predictor(model.loss);
  const Game game = game_for(model, example);
  const GameSolution& played = predictor.play(game);
  return {played.prediction, played.predictor, levels(game)};
}

Labelling predict_labels(const GraphModel& model, const GraphExample& example) {
  if (model.classes) {
    const ClassLabelling labels = best_labelling(potts_game_for(model, example));
    return {labels.begin(), labels.end()};
  }
  Labelling labels;
  Predictor(model.loss).label(game_for(model, example), labels);
  return labels;
}

Evaluation evaluate(const GraphModel& model, std::span<const GraphExample> examples,
                    const ParallelFor& parallel) {
  model.validate();
  if (model.classes) return evaluate_classes(model, examples, parallel);
  if (const std::size_t classes = count_classes(examples); classes > 2) {
    throw Error("the model has two classes, but these graphs have " + std::to_string(classes));
  }
  const Target target{"label"};
  const Scorer empty({&target, 1}, {model.majority}, model.costs);
  return score(empty, examples.size(), parallel, [&](Scorer& scorer, std::size_t k) {
    if (examples[k].labels.empty()) return;
    Predictor(model.loss).score(game_for(model, examples[k]), examples[k].labels, scorer);
  });
}

}  // namespace arcut
