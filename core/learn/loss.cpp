#include "learn/loss.hpp"

#include "arcut/error.hpp"
#include "arcut/learn/label_noise.hpp"
#include "game/unchecked.hpp"

namespace arcut {

void LabelNoise::validate(Loss loss) const {
  if (!(missed >= 0 && false_alarm >= 0 && missed + false_alarm < 0.99))
    throw Error("rates of wrong labels cannot be negative, and the two must sum to less than 0.99");
  // The hinge has the labels inside its maximum.
  if (loss == Loss::kHinge && !is_none()) throw Error("the hinge loss has no correction for wrong labels");
}

double loss_by_cuts(LevelSolver& solver, Loss loss, Game& game, std::span<const Label> truth) {
  if (loss == Loss::kArc) {
    std::vector<double> adversary;
    return std::max(value_by_two_cuts(solver, game, adversary) - unchecked::potential(game, truth), 0.0);
  }
  const Gain errors(loss, game.costs);
  for (std::size_t node = 0; node < truth.size(); ++node) game.unary[node] += errors.slope[truth[node]];
  Labelling worst;
  cut_at(solver, game, 0, worst);
  return unchecked::potential(game, worst) - unchecked::potential(game, truth);
}

void drop_unlabelled(Game& game, Labelling& truth) {
  for (std::size_t node = 0; node < game.known.size(); ++node) {
    if (!game.is_free(node)) truth[node] = game.known[node];
  }
  if (std::find(truth.begin(), truth.end(), kUnknown) == truth.end()) return;
  for (Edge& edge : game.edges) {
    if (truth[edge.a] == kUnknown || truth[edge.b] == kUnknown) edge.weight = 0;
  }
  game.known.resize(truth.size(), kUnknown);
  for (std::size_t node = 0; node < truth.size(); ++node) {
    if (truth[node] == kUnknown) truth[node] = game.known[node] = 0;
  }
}

void close_gap(Convergence& convergence, double tolerance, double scale) {
  // An objective this small is 0 but for rounding, and no gap can be measured against it.
  constexpr double kNegligible = 1e-9;
  convergence.gap = std::max(convergence.objective - convergence.dual, 0.0) / std::max(scale, kNegligible);
  convergence.converged = convergence.gap <= tolerance;
}

}  // namespace arcut
