// What a model for graphs answers, and how well.
#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/graphs.hpp"
#include "base/wording.hpp"
#include "learn/cutting_planes/example_loss.hpp"
#include "tasks/graphs/stored_graph.hpp"
#include "tasks/predictor.hpp"

namespace arcut {
namespace {

// Two classes are solved by exact cuts, and more by alpha-expansion and the relaxed game. The small
// WebAssembly modules get a constant here, so that the compiler leaves the grid and Potts solvers out of
// them.
#ifdef ARCUT_TWO_CLASSES_ONLY
constexpr AdversaryMaker kTwoClassAdversary = two_cut_adversary;

[[gnu::always_inline]] inline bool are_many(std::size_t classes) {
  if (classes == 2) return false;
  throw Error("more than two classes need the whole library: import from 'arcut', not from 'arcut/lite'");
}
#else
constexpr AdversaryMaker kTwoClassAdversary = grid_cut_adversary;

bool are_many(std::size_t classes) {
  return classes > 2;
}
#endif

ExampleLoss example_loss(const GraphModel& model, const GraphExample& example) {
  if (example.feature_classes == 2) return example_loss(model, with_feature_differences(example));
  ExampleLoss loss(adversary_for(model.class_count())());
  loss.game = {weighed(model, example), model.class_count(), example.shape};
  if (!model.classes) loss.game.validate();
  return loss;
}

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

GraphPrediction predict_classes(const GraphModel& model, const GraphExample& example) {
  const PottsGame game = potts_game_for(model, example);
  PottsSolution played = play(game, model.loss);
  return {{played.prediction.begin(), played.prediction.end()},
          std::move(played.predictor.values),
          class_levels(game, played.prediction).values};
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

AdversaryMaker adversary_for(std::size_t classes) {
  return are_many(classes) ? expansion_adversary : kTwoClassAdversary;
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

PottsGame potts_game_for(const GraphModel& model, const GraphExample& example) {
  if (!model.classes) throw Error("a model of two classes plays no Potts game");
  PottsGame game = in_rows(weighed(model, example), model.class_count());
  game.validate();
  return game;
}

GraphPrediction predict(const GraphModel& model, const GraphExample& example) {
  if (are_many(model.class_count())) return predict_classes(model, example);
  Predictor predictor(model.loss);
  const Game game = game_for(model, example);
  const GameSolution& played = predictor.play(game);
  return {played.prediction, played.predictor, levels(game)};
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
  if (const std::size_t classes = count_classes(examples); !model.classes && classes > 2) {
    throw Error("the model has two classes, but these graphs have " + std::to_string(classes));
  }
  const Target target = target_of(model);
  const Scorer empty({&target, 1}, one_hot(target, Labelling{model.majority}).values, model.costs);
  return score(empty, examples.size(), parallel, [&](Scorer& scorer, std::size_t k) {
    const GraphExample& example = examples[k];
    if (example.labels.empty()) return;
    if (are_many(model.class_count())) return score_classes(model, example, scorer);
    scorer.add(Predictor(model.loss).answer(game_for(model, example), example.labels), example.labels);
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
