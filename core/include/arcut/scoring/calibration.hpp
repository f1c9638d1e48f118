// Probabilities from scores, such as levels or logits. A label of its own has Platt's sigmoid (Platt, 1999).
// The labels of a target of classes share a softmax with one temperature (Guo et al., ICML 2017), which keeps
// their order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arcut/learn/label_noise.hpp"
#include "arcut/matrix.hpp"
#include "arcut/target.hpp"

namespace arcut {

// By label: its logit is slope × score + offset. Both are empty where there is no calibration.
struct Calibration {
  std::vector<float> slopes;
  std::vector<float> offsets;
  // This share of each probability is spread evenly over the classes. A fit can be far too sure of an odd
  // row, and a few hundred rows cannot vouch for odds of a million to one.
  std::optional<float> smoothing;

  // Turns one row's scores into logits. An infinite score, which a given label has, stays as it is.
  void apply(std::span<const Target> targets, std::span<double> scores) const;

  ARCUT_FIELDS(slopes, offsets, smoothing)
};

// A Gaussian prior on the slope, and on an offset near 0. It keeps them finite where no held-out answer is
// wrong, and sane where a label is rare. The default suits levels.
struct CalibrationPrior {
  double slope = 2;
  double slope_precision = 0.1;
  double offset_precision = 0.1;
};

// The scores must come from a model that never saw these rows. With `noise`, the probabilities are those of
// the true labels, not of the recorded ones. No slope is negative.
Calibration calibrate(std::span<const Target> targets, const Matrix<float>& scores, const LabelMatrix& labels,
                      LabelNoise noise = {}, CalibrationPrior prior = {});

// Answers come from cuts and probabilities from a fit of their own, so on a close call the two can differ.
// This moves one row's logits just far enough for its answers to be the best bets: a class to just above its
// rivals, and a label of its own to its answer's side of `threshold`. The rows that are moved keep their
// order.
void agree_with_answers(std::span<const Target> targets, std::span<const Label> answers, double threshold,
                        std::span<double> logits);

// Turns one row's logits into probabilities. Only an infinite logit gives exactly 0 or 1.
void to_probabilities(std::span<const Target> targets, std::span<double> logits);

}  // namespace arcut
