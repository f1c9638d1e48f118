// What a model for graphs answers, and how well.
#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/graphs.hpp"
#include "base/wording.hpp"
#include "learn/cutting_planes/example_loss.hpp"
#include "tasks/graphs/solvers.hpp"
#include "tasks/graphs/stored_graph.hpp"
#include "tasks/predictor.hpp"

namespace arcut {
namespace {

void require_trainable(std::span<const GraphExample> examples, const GraphOptions& /*options*/) {
  Labelling all;
  for (const GraphExample& example : examples)
    all.insert(all.end(), example.labels.begin(), example.labels.end());
  require_some_zero(all);
}

ExampleLoss example_loss(const GraphModel& model, const GraphExample& example) {
  if (example.feature_classes == 2) return example_loss(model, with_feature_differences(example));
  ExampleLoss loss(solvers_for(model.class_count()).new_adversary());
  loss.game = {weighed(model, example), model.class_count(), example.shape};
  if (!model.classes) loss.game.validate();
  return loss;
}

GraphPrediction predict_by_cuts(const GraphModel& model, const GraphExample& example) {
  Predictor predictor(model.loss);
  const Game game = game_for(model, example);
  const GameSolution& played = predictor.play(game);
  return {played.prediction, played.predictor, levels(game)};
}

void score_by_cuts(const GraphModel& model, const GraphExample& example, Scorer& scorer) {
  Predictor predictor(model.loss);
  scorer.add(predictor.answer(game_for(model, example), example.labels), example.labels);
}

}  // namespace

GraphSolvers solvers_for(std::size_t classes) {
#ifdef ARCUT_TWO_CLASSES_ONLY  // keeps the grid and Potts solvers out of the small WebAssembly modules
  if (classes == 2) return {require_trainable, two_cut_adversary, predict_by_cuts, score_by_cuts};
  throw Error("more than two classes need the whole library: import from 'arcut', not from 'arcut/lite'");
#else
  if (classes == 2) return {require_trainable, grid_cut_adversary, predict_by_cuts, score_by_cuts};
  return many_class_solvers();
#endif
}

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
  game.validate();
  return game;
}

GraphPrediction predict(const GraphModel& model, const GraphExample& example) {
  return solvers_for(model.class_count()).predict(model, example);
}

Labelling predict_labels(const GraphModel& model, const GraphExample& example) {
  return example_loss(model, example).predicted(model.loss);
}

Labelling mend_labels(const GraphModel& model, const GraphExample& example) {
  ExampleLoss loss = example_loss(model, example);
  for (const Label label : example.labels) {
    if (label >= static_cast<int>(model.class_count()))
      throw Error("the model has no class " + std::to_string(label));
  }
  loss.set_labels(example.labels);
  Labelling labels = loss.mended();
  for (std::size_t node = 0; node < labels.size(); ++node) {
    if (example.labels[node] == kUnknown) labels[node] = kUnknown;
  }
  return labels;
}

Evaluation evaluate(const GraphModel& model, std::span<const GraphExample> examples,
                    const ParallelFor& parallel) {
  model.validate();
  const GraphSolvers solvers = solvers_for(model.class_count());
  if (const std::size_t classes = count_classes(examples); !model.classes && classes > 2) {
    throw Error("the model has two classes, but these graphs have " + std::to_string(classes));
  }
  const Target target = target_of(model);
  const Scorer empty({&target, 1}, one_hot(target, Labelling{model.majority}).values, model.costs);
  return score(empty, examples.size(), parallel, [&](Scorer& scorer, std::size_t k) {
    if (!examples[k].labels.empty()) solvers.score(model, examples[k], scorer);
  });
}

std::vector<Doubt> find_doubts(const GraphModel& model, std::span<const GraphExample> examples,
                               std::size_t count, const ParallelFor& parallel) {
  const Target target = target_of(model);
  std::vector<std::vector<Doubt>> by_example(examples.size());
  parallel(examples.size(), [&](std::size_t example) {
    const Labelling& labels = examples[example].labels;
    if (labels.empty()) return;
    Matrix<double> levels(labels.size(), target.width());
    levels.values = predict(model, examples[example]).levels;
    const Labelling& known = examples[example].known;
    LabelMatrix recorded(labels.size(), target.width());
    for (std::size_t node = 0; node < labels.size(); ++node)
      target.set_class(known.empty() || known[node] == kUnknown ? labels[node] : kUnknown,
                       recorded.row(node));
    by_example[example] =
        find_doubts({&target, 1}, levels, label_threshold(model.loss, model.costs), recorded, count);
    for (Doubt& doubt : by_example[example]) {
      doubt.label = std::to_string(doubt.row);
      doubt.row = example;
    }
  });
  std::vector<Doubt> doubts;
  for (const std::vector<Doubt>& some : by_example) doubts.insert(doubts.end(), some.begin(), some.end());
  std::stable_sort(doubts.begin(), doubts.end(),
                   [](const Doubt& a, const Doubt& b) { return a.margin > b.margin; });
  doubts.resize(std::min(count, doubts.size()));
  return doubts;
}

}  // namespace arcut
