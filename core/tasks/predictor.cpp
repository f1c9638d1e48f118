#include "tasks/predictor.hpp"

#include <algorithm>

namespace arcut {

Predictor::Predictor(Loss loss, std::span<const Target> targets)
    : loss_(loss),
      targets_(targets),
      has_classes_(std::any_of(targets.begin(), targets.end(),
                               [](const Target& target) { return target.kind == TargetKind::kClasses; })) {}

const GameSolution& Predictor::play(const Game& game) {
  if (loss_ == Loss::kArc) {
    cuts_.solve(game, solution_);
  } else {
    label(game, solution_.prediction);
  }
  if (has_classes_) {
    level_solver_.solve(game, {}, LevelSolver::kAllBands);
    for_each_target(targets_, [&](const Target& target, std::size_t first) {
      if (target.kind != TargetKind::kClasses) return;
      const auto levels = std::span(level_solver_.levels()).subspan(first, target.width());
      const auto highest = std::max_element(levels.begin(), levels.end()) - levels.begin();
      target.set_class(static_cast<int>(highest),
                       std::span(solution_.prediction).subspan(first, target.width()));
    });
  }
  if (loss_ != Loss::kArc)
    solution_.predictor.assign(solution_.prediction.begin(), solution_.prediction.end());
  return solution_;
}

void Predictor::score(Game game, std::span<const Label> truth, Scorer& scorer) {
  const GameSolution& played = play(game);
  if (!has_classes_) level_solver_.solve(game, {}, LevelSolver::kAllBands);

  // The bound holds for any filling of the blanks, less the cost on them; the prediction fills them best.
  Labelling filled = played.prediction;
  double cost_on_blanks = 0;
  for (std::size_t node = 0; node < filled.size(); ++node) {
    if (!game.is_free(node)) continue;
    if (truth[node] != kUnknown) {
      filled[node] = truth[node];
      continue;
    }
    const Label said = filled[node];
    const double wrong = said == 1 ? 1 - played.predictor[node] : played.predictor[node];
    cost_on_blanks += wrong * game.costs.of(static_cast<Label>(1 - said), said);
  }
  const double loss = loss_ == Loss::kArc ? std::max(played.value - potential(game, filled), 0.0)
                                          : loss_solver_.solve(loss_, game, filled).loss;
  scorer.add({played.prediction, played.predictor, level_solver_.levels(), game.known, loss - cost_on_blanks},
             truth);
}

}  // namespace arcut
