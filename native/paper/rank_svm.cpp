#include <Eigen/Cholesky>
#include <algorithm>
#include <utility>

#include "linear_svm.hpp"

namespace arcut::paper {
namespace {

// A row's scores sum to 0, so the least-squares problem needs a little regularisation to have one solution.
constexpr double kRidge = 1e-9;

std::size_t pairs_of(std::span<const Label> y) {
  const auto positives = static_cast<std::size_t>(std::count(y.begin(), y.end(), Label{1}));
  return positives * (y.size() - positives);
}

// Calls visit(k, l) for each true k and false l.
template <class Visit>
void for_each_pair(std::span<const Label> y, const Visit& visit) {
  for (std::size_t k = 0; k < y.size(); ++k) {
    if (y[k] != 1) continue;
    for (std::size_t l = 0; l < y.size(); ++l) {
      if (y[l] == 0) visit(k, l);
    }
  }
}

// The scores, and a last column of ones.
Eigen::MatrixXd design(const Matrix<float>& scores) {
  return Eigen::MatrixXd::NullaryExpr(
      static_cast<Eigen::Index>(scores.rows), static_cast<Eigen::Index>(scores.columns + 1),
      [&](Eigen::Index r, Eigen::Index k) { return std::cmp_less(k, scores.columns) ? scores(r, k) : 1.0; });
}

class RankSvm final : public LinearSvm {
 public:
  RankSvm(const FeatureMatrix& x, const LabelMatrix& y) : LinearSvm(x, y) {
    for (std::size_t r = 0; r < y.rows; ++r) alpha_.emplace_back(pairs_of(y.row(r)));
  }

  LabelMatrix predict(const FeatureMatrix& x) const override {
    const Matrix<float> all = scores(x);
    const Eigen::VectorXd thresholds = design(all) * fit_threshold();
    LabelMatrix predicted(all.rows, all.columns);
    for (std::size_t r = 0; r < all.rows; ++r) {
      for (std::size_t k = 0; k < all.columns; ++k)
        predicted(r, k) = all(r, k) > thresholds.data()[r] ? 1 : 0;
    }
    return predicted;
  }

 private:
  Eigen::VectorXd fit_threshold() const {
    const Matrix<float> all = scores(features());
    const Eigen::MatrixXd inputs = design(all);
    Eigen::VectorXd targets(inputs.rows());
    for (std::size_t r = 0; r < all.rows; ++r)
      targets.data()[r] = best_threshold(all.row(r), labels().row(r));
    Eigen::MatrixXd normal = inputs.transpose() * inputs;
    normal.diagonal().array() += kRidge * normal.diagonal().mean();
    return normal.ldlt().solve(inputs.transpose() * targets);
  }

  double loss(std::span<const float> scores, std::span<const Label> y) const override {
    double sum = 0;
    for_each_pair(y, [&](std::size_t k, std::size_t l) { sum += std::max(0.0F, 1 - scores[k] + scores[l]); });
    return sum > 0 ? sum / static_cast<double>(pairs_of(y)) : 0;
  }

  double ascend(std::size_t row, std::span<const float> scores, float squared_norm, float c,
                std::span<float> change) override {
    if (alpha_[row].empty()) return 0;
    const float limit = c / static_cast<float>(alpha_[row].size());
    const float inverse = 1 / squared_norm;
    float* alpha = alpha_[row].data();
    double rise = 0;
    for_each_pair(labels().row(row), [&](std::size_t k, std::size_t l) {
      const float wanted = ((1 - scores[k] + scores[l]) * inverse - change[k] + change[l]) / 2;
      const float before = *alpha;
      *alpha = std::clamp(before + wanted, 0.0F, limit);
      const float step = *alpha++ - before;
      if (step == 0) return;
      change[k] += step;
      change[l] -= step;
      rise += step;
    });
    return rise;
  }

  std::vector<std::vector<float>> alpha_;  // for each row, one for each of its pairs
};

}  // namespace

std::unique_ptr<LinearSvm> make_rank_svm(const FeatureMatrix& x, const LabelMatrix& y) {
  return std::make_unique<RankSvm>(x, y);
}

float best_threshold(std::span<const float> scores, std::span<const Label> y) {
  std::vector<std::pair<float, Label>> ranked;
  for (std::size_t k = 0; k < y.size(); ++k) ranked.emplace_back(scores[k], y[k]);
  std::sort(ranked.begin(), ranked.end());

  // A range that is open at one end is taken to be one margin wide.
  float best = ranked.front().first - 0.5F;
  int errors = 0;  // relative to predicting every label
  int fewest = 0;
  for (std::size_t k = 0; k < ranked.size(); ++k) {
    errors += ranked[k].second == 1 ? 1 : -1;
    const float next = k + 1 < ranked.size() ? ranked[k + 1].first : ranked[k].first + 1;
    if (errors >= fewest || next == ranked[k].first) continue;
    fewest = errors;
    best = (ranked[k].first + next) / 2;
  }
  return best;
}

}  // namespace arcut::paper
