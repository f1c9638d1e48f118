#include "rank_svm.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <numeric>
#include <utility>

#include "arcut/error.hpp"
#include "arcut/scoring/folds.hpp"

namespace arcut::paper {
namespace {

constexpr int kMostPasses = 100'000;
constexpr std::size_t kSvmFolds = 3;
constexpr double kFirstC = 1.0 / 64;
constexpr double kLastC = 256;
constexpr double kTuningGap = 3e-2;
constexpr double kFinalGap = 3e-3;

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

double ranking_loss(std::span<const float> scores, std::span<const Label> y) {
  double sum = 0;
  for_each_pair(y, [&](std::size_t k, std::size_t l) { sum += std::max(0.0F, 1 - scores[k] + scores[l]); });
  return sum > 0 ? sum / static_cast<double>(pairs_of(y)) : 0;
}

void add_scaled(std::span<float> sum, float factor, std::span<const float> terms) {
  for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += factor * terms[k];
}

double hamming_loss(const LabelMatrix& predicted, const LabelMatrix& truth) {
  const double wrong = std::inner_product(truth.values.begin(), truth.values.end(), predicted.values.begin(),
                                          0.0, std::plus<>(), std::not_equal_to<>());
  return wrong / static_cast<double>(truth.values.size());
}

// Doubles C, with warm starts, until the validation loss has been worse than its best three times running.
double choose_c(const Problem& problem, std::uint64_t seed, const ParallelFor& parallel) {
  if (problem.train.rows < kSvmFolds) return 1;
  const std::vector<Fold> folds = make_folds(problem.train, kSvmFolds, seed);
  std::vector<RankSvm> machines;
  for (const Fold& fold : folds)
    machines.emplace_back(problem.train.select(fold.train), problem.labels.select(fold.train));
  double best_c = kFirstC;
  double best_loss = kSvmFolds;
  int worse = 0;
  for (double c = kFirstC; c <= kLastC && worse < 3; c *= 2) {
    std::vector<double> losses(folds.size());
    parallel(folds.size(), [&](std::size_t f) {
      machines[f].fit(c, kTuningGap);
      losses[f] = hamming_loss(machines[f].predict(problem.train.select(folds[f].test), problem.targets),
                               problem.labels.select(folds[f].test));
    });
    const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
    // Below C = 1, small rises are noise on a nearly constant model.
    worse = loss > best_loss && c >= 1 ? worse + 1 : 0;
    if (loss < best_loss) best_c = c;
    best_loss = std::min(best_loss, loss);
  }
  return best_c;
}

}  // namespace

RankSvm::RankSvm(FeatureMatrix x, LabelMatrix y)
    : x_(std::move(x)), y_(std::move(y)), weights_(x_.columns + 1, y_.columns) {
  for (std::size_t r = 0; r < y_.rows; ++r) alpha_.emplace_back(pairs_of(y_.row(r)));
}

void RankSvm::score(const FeatureRow& x, std::span<float> scores) const {
  std::ranges::copy(weights_.row(x_.columns), scores.begin());
  for (std::size_t j = 0; j < x.size; ++j) add_scaled(scores, x.values[j], weights_.row(x.column(j)));
}

Matrix<float> RankSvm::scores(const FeatureMatrix& x) const {
  Matrix<float> all(x.rows, y_.columns);
  for (std::size_t r = 0; r < x.rows; ++r) score(x.row(r), all.row(r));
  return all;
}

// Improves one row's dual variables. The weights of label k then gain change[k] × x.
void RankSvm::ascend(std::size_t row, std::span<const float> scores, float c) {
  if (alpha_[row].empty()) return;
  const FeatureRow x = x_.row(row);
  const float limit = c / static_cast<float>(alpha_[row].size());
  const float inverse = 1 / std::inner_product(x.values, x.values + x.size, x.values, 1.0F);
  std::vector<float> change(y_.columns);
  float* alpha = alpha_[row].data();
  for_each_pair(y_.row(row), [&](std::size_t k, std::size_t l) {
    const float wanted = ((1 - scores[k] + scores[l]) * inverse - change[k] + change[l]) / 2;
    const float before = *alpha;
    *alpha = std::clamp(before + wanted, 0.0F, limit);
    const float step = *alpha++ - before;
    if (step == 0) return;
    change[k] += step;
    change[l] -= step;
    dual_sum_ += step;
  });
  if (std::ranges::all_of(change, [](float step) { return step == 0; })) return;
  for (std::size_t j = 0; j < x.size; ++j) add_scaled(weights_.row(x.column(j)), x.values[j], change);
  add_scaled(weights_.row(x_.columns), 1, change);
}

double RankSvm::relative_gap(double c, double total_loss) const {
  double regulariser = 0;
  for (const double weight : weights_.values) regulariser += weight * weight / 2;
  const double primal = regulariser + c * total_loss;
  return primal > 0 ? (primal - (dual_sum_ - regulariser)) / primal : 0;
}

void RankSvm::fit(double c, double gap) {
  std::vector<float> row_scores(y_.columns);
  for (int passes = 0; passes < kMostPasses; ++passes) {
    double running_loss = 0;
    for (const std::size_t r : random_.permutation(x_.rows)) {
      score(x_.row(r), row_scores);
      running_loss += ranking_loss(row_scores, y_.row(r));
      ascend(r, row_scores, static_cast<float>(c));
    }
    // The losses that the rows had at their turns give an estimate for free. Only a promising one is checked.
    if (relative_gap(c, running_loss) > 2 * gap) continue;
    const Matrix<float> all = scores(x_);
    double total_loss = 0;
    for (std::size_t r = 0; r < x_.rows; ++r) total_loss += ranking_loss(all.row(r), y_.row(r));
    if (relative_gap(c, total_loss) <= gap) return;
  }
  throw Error("Rank-SVM has not converged");
}

LabelMatrix RankSvm::predict(const FeatureMatrix& x, std::span<const Target> targets) const {
  const Matrix<float> trained = scores(x_);
  const Eigen::MatrixXd inputs = design(trained);
  Eigen::VectorXd best(inputs.rows());
  for (std::size_t r = 0; r < trained.rows; ++r) best.data()[r] = best_threshold(trained.row(r), y_.row(r));
  Eigen::MatrixXd normal = inputs.transpose() * inputs;
  normal.diagonal().array() += kRidge * normal.diagonal().mean();

  const Matrix<float> all = scores(x);
  const Eigen::VectorXd thresholds = design(all) * normal.ldlt().solve(inputs.transpose() * best);
  Matrix<double> margins(all.rows, all.columns);
  for (std::size_t k = 0; k < all.values.size(); ++k)
    margins.values[k] = all.values[k] - thresholds.data()[k / all.columns];
  return labels_by_margin(margins, targets);
}

LabelMatrix rank_svm(const Problem& problem, std::uint64_t seed, const ParallelFor& parallel) {
  RankSvm machine(problem.train, problem.labels);
  machine.fit(choose_c(problem, seed, parallel), kFinalGap);
  return machine.predict(problem.test, problem.targets);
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
