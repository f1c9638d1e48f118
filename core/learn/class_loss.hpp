// The loss of one node with many classes and no edges: the most that an adversary's distribution q earns,
// u · q + gain(q), less u(y). For ARC the gain is 1 − max q, which makes the adversarial 0-1 loss of Fathony,
// Liu, Asif and Ziebart (NeurIPS 2016). For the hinge it is 1 − q(y), as in Crammer and Singer's SVM.
#pragma once

#include <span>

#include "arcut/learn/training.hpp"

namespace arcut {

struct ClassGame {
  Loss loss;
  std::span<const double> unary;
  std::size_t truth;

  double value() const;
  double gain(std::span<const double> q) const;

  // How far the unary terms must move before the adversary's best q does.
  double slack() const;

  // Sets `next` to the maximiser of u · next + gain(next) − curvature/2 ‖next − q‖².
  void step(std::span<const double> q, double curvature, std::span<double> next) const;
};

}  // namespace arcut
