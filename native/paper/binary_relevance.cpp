#include <algorithm>

#include "linear_svm.hpp"

namespace arcut::paper {
namespace {

float sign_of(Label label) {
  return static_cast<float>(2 * label - 1);
}

class BinaryRelevance final : public LinearSvm {
 public:
  BinaryRelevance(const FeatureMatrix& x, const LabelMatrix& y)
      : LinearSvm(x, y), alpha_(y.rows, y.columns) {}

  LabelMatrix predict(const FeatureMatrix& x) const override {
    const Matrix<float> all = scores(x);
    LabelMatrix predicted(all.rows, all.columns);
    std::transform(all.values.begin(), all.values.end(), predicted.values.begin(),
                   [](float f) { return f > 0 ? 1 : 0; });
    return predicted;
  }

 private:
  double loss(std::span<const float> scores, std::span<const Label> y) const override {
    double sum = 0;
    for (std::size_t k = 0; k < y.size(); ++k) sum += std::max(0.0F, 1 - sign_of(y[k]) * scores[k]);
    return sum;
  }

  double ascend(std::size_t row, std::span<const float> scores, float squared_norm, float c,
                std::span<float> change) override {
    double rise = 0;
    for (std::size_t k = 0; k < scores.size(); ++k) {
      const float sign = sign_of(labels()(row, k));
      const float before = alpha_(row, k);
      alpha_(row, k) = std::clamp(before + (1 - sign * scores[k]) / squared_norm, 0.0F, c);
      change[k] = sign * (alpha_(row, k) - before);
      rise += alpha_(row, k) - before;
    }
    return rise;
  }

  Matrix<float> alpha_;
};

}  // namespace

std::unique_ptr<LinearSvm> make_binary_relevance(const FeatureMatrix& x, const LabelMatrix& y) {
  return std::make_unique<BinaryRelevance>(x, y);
}

}  // namespace arcut::paper
