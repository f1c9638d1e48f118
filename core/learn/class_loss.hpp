// The loss of one node with many classes and no edges: the most that an adversary's distribution q earns,
// u · q + gain(q), less u(y). For ARC the gain is 1 − max q, which makes the adversarial 0-1 loss of Fathony,
// Liu, Asif and Ziebart (NeurIPS 2016). For the hinge it is 1 − q(y), as in Crammer and Singer's SVM.
#pragma once

#include <cmath>
#include <span>

#include "arcut/learn/training.hpp"
#include "game/distributions.hpp"

namespace arcut {

struct ClassGame {
  Loss loss;
  std::span<const double> unary;
  std::size_t truth;

  double with_error(std::size_t k) const { return unary[k] + (k == truth ? 0 : 1); }

  double value() const {
    if (loss == Loss::kArc) return 1 + threshold(unary, 1);
    double most = unary[truth];
    for (std::size_t k = 0; k < unary.size(); ++k) most = std::max(most, with_error(k));
    return most;
  }

  double gain(std::span<const double> q) const { return 1 - (loss == Loss::kArc ? largest(q) : q[truth]); }

  // How far the unary terms must move before the adversary's best q does.
  double slack() const {
    const double earned = value();
    double least = HUGE_VAL;
    for (std::size_t k = 0; k < unary.size(); ++k) {
      // ARC's adversary plays evenly on the classes above a threshold, and the hinge's plays the highest.
      const double distance = loss == Loss::kArc ? std::abs(unary[k] + 1 - earned) : earned - with_error(k);
      if (distance > 0) least = std::min(least, distance);
    }
    return least;
  }

  // Sets `next` to the maximiser of u · next + gain(next) − curvature/2 ‖next − q‖².
  void step(std::span<const double> q, double curvature, std::span<double> next) const {
    const double size = 1 / curvature;
    for (std::size_t k = 0; k < q.size(); ++k) next[k] = q[k] + size * unary[k];
    if (loss == Loss::kArc) {
      shave_top(next, size);
    } else {
      next[truth] -= size;
    }
    project_onto_simplex(next);
  }
};

}  // namespace arcut
