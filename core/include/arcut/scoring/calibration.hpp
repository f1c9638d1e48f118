// Probabilities from levels. A label of its own has Platt's sigmoid (Platt, 1999). The labels of a target of
// classes share a softmax with one temperature (Guo et al., ICML 2017), which keeps their order.
#pragma once

#include <span>
#include <vector>

#include "arcut/learn/label_noise.hpp"
#include "arcut/matrix.hpp"
#include "arcut/target.hpp"

namespace arcut {

// By label: its logit is slope × level + offset. Both are empty where there is no calibration.
struct Calibration {
  std::vector<float> slopes;
  std::vector<float> offsets;

  // One row's probabilities. A label whose level is infinite was given, and gets 0 or 1.
  void apply(std::span<const Target> targets, std::span<const double> levels,
             std::span<double> probabilities) const;

  ARCUT_FIELDS(slopes, offsets)
};

// The levels must come from a model that never saw these rows. With `noise`, the probabilities are those of
// the true labels, not of the recorded ones.
Calibration calibrate(std::span<const Target> targets, const Matrix<float>& levels, const LabelMatrix& labels,
                      LabelNoise noise = {});

}  // namespace arcut
