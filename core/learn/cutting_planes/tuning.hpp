// Trains shared weights by cutting planes, and chooses λ and mends wrong labels unless it is told otherwise.
#pragma once

#include <optional>

#include "base/steps.hpp"
#include "learn/cutting_planes/shared_loss.hpp"

namespace arcut {

struct TuningOptions {
  std::optional<double> lambda;
  std::optional<double> mu;  // by default, lambda
  std::optional<LabelNoise> noise;
  double gap = 1e-3;
  int max_iterations = kMaxPasses;     // of one fit, over all the labels that it tries
  std::vector<double> least_strength;  // empty, or a floor under the regularisation of each weight
};

// The best weights so far on all the labels, and what they were trained with.
struct TunedFit {
  bool is_tuning = false;  // until λ is chosen
  bool has_ended = false;  // the fit at this λ, from the step of its last iteration
  double lambda = 0;
  Relabelling labels;
  std::vector<double> weights;
  Convergence convergence;
};

// Sets `fit` at once and keeps it up to date. Each step asks an oracle at most once.
Steps<> fit_tuned(SharedLoss& loss, const TuningOptions& options, TunedFit& fit);

// The same under a fixed regulariser, from whose centre it starts. Given rates of wrong labels are kept
// unless they prove too high. Then, or if none are given, it mends the labels.
Steps<> fit_with_noise(SharedLoss& loss, Regulariser regulariser, TuningOptions options, TunedFit& fit);

}  // namespace arcut
