// Trains by cutting planes on any loss, and chooses λ and the rate of wrong labels if they are left open.
//
// It fits all labels at a guess of λ, which also finds the rate. Where labels are few, folds then try other
// λs at that rate, and if one is better it fits again.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "learn/lambda_search.hpp"
#include "learn/noise_search.hpp"

namespace arcut {

struct TunedProblem {
  // The loss without some labels. Their places, which rise, count among the recorded labels of the whole.
  std::function<LabelledLoss(std::span<const std::size_t> held_out)> loss;
  std::vector<std::size_t> labels_of_example;  // how many of the recorded labels each has, in order

  std::function<Regulariser(double lambda)> regulariser;  // training starts at its centre
  std::optional<double> lambda;
  std::optional<LabelNoise> noise;
  double gap = 1e-3;
  int max_iterations = kMaxPasses;
};

class TunedLearner {
 public:
  explicit TunedLearner(TunedProblem problem);

  void step();
  bool done() const { return fit_.done() && !is_tuning_; }
  bool is_tuning() const { return is_tuning_; }  // until λ is chosen

  // The latest fit to all labels.
  const NoiseSearch& fit() const { return fit_; }
  double lambda() const { return lambda_; }

 private:
  NoiseSearch fresh_fit() const;
  LambdaSearch fresh_lambda_search() const;

  TunedProblem problem_;
  LabelledLoss whole_;
  std::size_t weights_;
  double lambda_;
  bool is_tuning_;
  NoiseSearch fit_;
  std::optional<LambdaSearch> lambda_search_;
};

}  // namespace arcut
