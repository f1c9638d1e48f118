// Trains shared weights by cutting planes, and chooses λ and the rate of wrong labels if they are left open.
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
  int max_iterations = kMaxPasses;  // of one fit, over all the rates that it tries
};

// The best weights so far on all the labels, and what they were trained with.
struct TunedFit {
  bool is_tuning = false;  // until λ is chosen
  bool has_ended = false;  // the fit at this λ, from the step of its last iteration
  double lambda = 0;
  LabelNoise noise;
  std::vector<double> weights;
  Convergence convergence;
};

// Sets `fit` at once and keeps it up to date. Each step asks an oracle at most once.
Steps<> fit_tuned(SharedLoss& loss, const TuningOptions& options, TunedFit& fit);

// The same under a fixed regulariser, from whose centre it starts. Given rates of wrong labels are kept
// unless they prove too high, and then it searches below them. If none are given, it searches for an even
// rate.
Steps<> fit_with_noise(SharedLoss& loss, Regulariser regulariser, TuningOptions options, TunedFit& fit);

}  // namespace arcut
