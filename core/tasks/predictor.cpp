#include "tasks/predictor.hpp"

#include <algorithm>
#include <cmath>

#include "game/distributions.hpp"
#include "game/unchecked.hpp"
#include "learn/class_loss.hpp"

namespace arcut {

Predictor::Predictor(Loss loss, std::span<const Target> targets, bool class_games)
    : loss_(loss),
      targets_(targets),
      has_classes_(std::any_of(targets.begin(), targets.end(),
                               [](const Target& target) { return target.kind == TargetKind::kClasses; })),
      class_games_(has_classes_ && class_games) {}

const GameSolution& Predictor::play(const Game& game) {
  if (loss_ == Loss::kArc) {
    solve_by_two_cuts(level_solver_, game, solution_);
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
      if (!class_games_ || loss_ != Loss::kArc || std::isinf(levels[highest])) return;
      const std::span<double> strategy = std::span(solution_.predictor).subspan(first, target.width());
      std::copy(levels.begin(), levels.end(), strategy.begin());
      project_onto_simplex(strategy);
    });
  }
  if (loss_ != Loss::kArc)
    solution_.predictor.assign(solution_.prediction.begin(), solution_.prediction.end());
  return solution_;
}

// Returns their sum, and makes their nodes known, so that the game holds only the other losses.
double Predictor::take_class_losses(Game& game, std::span<const Label> truth) const {
  double loss = 0;
  game.known.resize(game.unary.size(), kUnknown);
  for_each_target(targets_, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses || !game.is_free(first)) return;
    std::copy_n(&solution_.prediction[first], target.width(), &game.known[first]);
    const int recorded = target.class_of(truth.subspan(first, target.width()));
    if (recorded == kUnknown) return;
    const ClassGame played{loss_, std::span(game.unary).subspan(first, target.width()),
                           static_cast<std::size_t>(recorded)};
    const bool never_seen = played.truth == target.width();
    loss += never_seen ? 1 : played.value() - played.unary[played.truth];
  });
  return loss;
}

Answer Predictor::answer(Game game, std::span<const Label> truth) {
  const GameSolution& played = play(game);
  if (!has_classes_) level_solver_.solve(game, {}, LevelSolver::kAllBands);

  given_ = game.known;
  double loss = class_games_ ? take_class_losses(game, truth) : 0;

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
  loss += loss_ == Loss::kArc && !class_games_
              ? std::max(played.value - unchecked::potential(game, filled), 0.0)
              : loss_by_cuts(loss_solver_, loss_, game, filled);
  return {played.prediction, played.predictor, level_solver_.levels(), given_, loss - cost_on_blanks};
}

}  // namespace arcut
