// Binary relevance and Rank-SVM both score label k by f_k(x) = w_k · x + b_k, and minimise
//
//   ½ Σ_k (‖w_k‖² + b_k²) + C Σ_rows loss(f(x), y).
//
// They differ in the loss and in how scores become labels. As in LIBLINEAR, the intercept is the weight of a
// constant feature, and the solver is coordinate ascent on the dual.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arcut/random.hpp"
#include "methods.hpp"

namespace arcut::paper {

class LinearSvm {
 public:
  // Keeps references to both.
  LinearSvm(const FeatureMatrix& x, const LabelMatrix& y);
  LinearSvm(const LinearSvm&) = delete;
  LinearSvm& operator=(const LinearSvm&) = delete;
  virtual ~LinearSvm() = default;

  // Runs until the relative duality gap is below `gap`, or throws Error. It continues from the fit before,
  // so C must not fall.
  void fit(double c, double gap);

  Matrix<float> scores(const FeatureMatrix& x) const;
  virtual LabelMatrix predict(const FeatureMatrix& x) const = 0;

 protected:
  virtual double loss(std::span<const float> scores, std::span<const Label> y) const = 0;

  // Improves one row's dual variables and returns the rise in their sum. The weights of label k then gain
  // change[k] × x, and its score change[k] × squared_norm.
  virtual double ascend(std::size_t row, std::span<const float> scores, float squared_norm, float c,
                        std::span<float> change) = 0;

  const FeatureMatrix& features() const { return x_; }
  const LabelMatrix& labels() const { return y_; }

 private:
  void score(const FeatureRow& x, std::span<float> scores) const;
  double pass(float c);
  double relative_gap(double c, double total_loss) const;

  const FeatureMatrix& x_;
  const LabelMatrix& y_;
  Matrix<float> weights_;  // a row for each feature, then the intercepts
  double dual_sum_ = 0;
  Random random_{1};
};

// loss = Σ_k max(0, 1 ∓ f_k), and a label is predicted where f_k > 0.
std::unique_ptr<LinearSvm> make_binary_relevance(const FeatureMatrix& x, const LabelMatrix& y);

// loss = the mean of max(0, 1 − f_k + f_l) over the row's pairs of a true k and a false l. A label is
// predicted where f_k passes a threshold that is itself a least-squares fit on the row's scores.
std::unique_ptr<LinearSvm> make_rank_svm(const FeatureMatrix& x, const LabelMatrix& y);

// The middle of the range of thresholds that misjudge the fewest labels.
float best_threshold(std::span<const float> scores, std::span<const Label> y);

}  // namespace arcut::paper
