// What a model for graphs answers, and how well.
#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/graphs.hpp"
#include "base/wording.hpp"
#include "tasks/graphs/many_classes.hpp"
#include "tasks/graphs/stored_graph.hpp"
#include "tasks/predictor.hpp"

namespace arcut {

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

GraphPrediction predict(const GraphModel& model, const GraphExample& example) {
  if (model.classes) return predict_classes(model, example);
  Predictor predictor(model.loss);
  const Game game = game_for(model, example);
  const GameSolution& played = predictor.play(game);
  return {played.prediction, played.predictor, levels(game)};
}

Labelling predict_labels(const GraphModel& model, const GraphExample& example) {
  if (model.classes) return best_classes(model, example);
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
  const Target target = target_of(model);
  const Scorer empty({&target, 1}, {model.majority}, model.costs);
  return score(empty, examples.size(), parallel, [&](Scorer& scorer, std::size_t k) {
    if (examples[k].labels.empty()) return;
    Predictor predictor(model.loss);
    scorer.add(predictor.answer(game_for(model, examples[k]), examples[k].labels), examples[k].labels);
  });
}

}  // namespace arcut
