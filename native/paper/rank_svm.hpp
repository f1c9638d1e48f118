// Rank-SVM (Elisseeff and Weston, 2001) scores label k by f_k(x) = w_k · x + b_k, and minimises
//
//   ½ Σ_k (‖w_k‖² + b_k²) + C Σ_rows loss(f(x), y),
//
// where the loss is the mean of max(0, 1 − f_k + f_l) over the row's pairs of a true k and a false l. As in
// LIBLINEAR, the intercept is the weight of a constant feature, and the solver is coordinate ascent on the
// dual.
#pragma once

#include <span>
#include <vector>

#include "arcut/random.hpp"
#include "methods.hpp"

namespace arcut::paper {

class RankSvm {
 public:
  RankSvm(FeatureMatrix x, LabelMatrix y);

  // Runs until the relative duality gap is below `gap`, or throws Error. It continues from the fit before,
  // so C must not fall.
  void fit(double c, double gap);

  Matrix<float> scores(const FeatureMatrix& x) const;

  // A label is predicted where f_k passes a threshold that is itself a least-squares fit on the row's scores.
  LabelMatrix predict(const FeatureMatrix& x, std::span<const Target> targets = {}) const;

 private:
  void score(const FeatureRow& x, std::span<float> scores) const;
  void ascend(std::size_t row, std::span<const float> scores, float c);
  double relative_gap(double c, double total_loss) const;

  FeatureMatrix x_;
  LabelMatrix y_;
  Matrix<float> weights_;                  // a row for each feature, then the intercepts
  std::vector<std::vector<float>> alpha_;  // for each row, a dual variable for each of its pairs
  double dual_sum_ = 0;
  Random random_{1};
};

// The middle of the range of thresholds that misjudge the fewest labels.
float best_threshold(std::span<const float> scores, std::span<const Label> y);

}  // namespace arcut::paper
