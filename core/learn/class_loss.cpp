#include "learn/class_loss.hpp"

#include <cmath>

#include "game/distributions.hpp"

namespace arcut {
namespace {

double with_error(const ClassGame& game, std::size_t k) {
  return game.unary[k] + (k == game.truth ? 0 : 1);
}

}  // namespace

double ClassGame::value() const {
  if (loss == Loss::kArc) return 1 + threshold(unary, 1);
  double most = unary[truth];
  for (std::size_t k = 0; k < unary.size(); ++k) most = std::max(most, with_error(*this, k));
  return most;
}

double ClassGame::gain(std::span<const double> q) const {
  return 1 - (loss == Loss::kArc ? largest(q) : q[truth]);
}

double ClassGame::slack() const {
  const double earned = value();
  double least = HUGE_VAL;
  for (std::size_t k = 0; k < unary.size(); ++k) {
    // ARC's adversary plays evenly on the classes above a threshold, and the hinge's plays the highest.
    const double distance =
        loss == Loss::kArc ? std::abs(unary[k] + 1 - earned) : earned - with_error(*this, k);
    if (distance > 0) least = std::min(least, distance);
  }
  return least;
}

void ClassGame::step(std::span<const double> q, double curvature, std::span<double> next) const {
  const double size = 1 / curvature;
  for (std::size_t k = 0; k < q.size(); ++k) next[k] = q[k] + size * unary[k];
  if (loss == Loss::kArc) {
    shave_top(next, size);
  } else {
    next[truth] -= size;
  }
  project_onto_simplex(next);
}

}  // namespace arcut
