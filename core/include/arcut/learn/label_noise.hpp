// Learning from wrong labels, by the unbiased estimator of Natarajan, Dhillon, Ravikumar and Tewari (NeurIPS
// 2013). The ARC loss V − Ψ(y) is linear in each label. So if labels are wrong independently, putting ỹ in
// place of y gives on average the loss on the true labels, and the problem stays convex.
#pragma once

#include <cstddef>

#include "arcut/fields.hpp"
#include "arcut/learn/training.hpp"

namespace arcut {

// The rates at which labels are recorded wrongly.
struct LabelNoise {
  double missed = 0;       // the chance that a true 1 is recorded as 0
  double false_alarm = 0;  // and a true 0 as 1

  bool operator==(const LabelNoise&) const = default;
  bool is_none() const { return missed == 0 && false_alarm == 0; }  // whether all labels are trusted

  // As the 0/1 label of one class sees an even rate, when a wrong class is any of the others alike.
  LabelNoise among(std::size_t classes) const {
    return {missed, false_alarm / static_cast<double>(classes - 1)};
  }

  // ỹ, whose mean is the true label.
  double corrected(double recorded) const { return (recorded - false_alarm) / (1 - missed - false_alarm); }

  // Throws Error unless the labels still say something, and the loss can be corrected.
  void validate(Loss loss) const;

  ARCUT_TUPLE(missed, false_alarm)
};

// [a ≠ b], in the form that stays unbiased for corrected labels.
inline double disagreement(double a, double b) {
  return a + b - 2 * a * b;
}

}  // namespace arcut
