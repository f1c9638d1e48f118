#include "linear_svm.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/scoring/folds.hpp"

namespace arcut::paper {
namespace {

constexpr int kMaxPasses = 100'000;
constexpr std::size_t kSvmFolds = 3;
constexpr double kFirstC = 1.0 / 64;
constexpr double kLastC = 256;
constexpr double kTuningGap = 3e-2;
constexpr double kFinalGap = 3e-3;

using Maker = std::unique_ptr<LinearSvm> (*)(const FeatureMatrix&, const LabelMatrix&);

LabelMatrix answers(const LinearSvm& machine, const FeatureMatrix& x, std::span<const Target> targets) {
  LabelMatrix labels = machine.predict(x);
  choose_classes(targets, machine.scores(x), labels);
  return labels;
}

// Doubles C, with warm starts, until the validation loss has been worse than its best three times running.
double choose_c(Maker make, const Problem& problem, std::uint64_t seed, const ParallelFor& parallel) {
  if (problem.train.rows < kSvmFolds) return 1;
  const std::vector<Fold> folds = make_folds(problem.train, kSvmFolds, seed);
  std::array<Problem, kSvmFolds> parts;
  std::array<std::unique_ptr<LinearSvm>, kSvmFolds> machines;
  for (std::size_t f = 0; f < kSvmFolds; ++f) {
    parts[f] = {problem.train.select(folds[f].train), problem.labels.select(folds[f].train),
                problem.train.select(folds[f].test)};
    machines[f] = make(parts[f].train, parts[f].labels);
  }
  double best_c = kFirstC;
  double best_loss = kSvmFolds;
  int worse = 0;
  for (double c = kFirstC; c <= kLastC && worse < 3; c *= 2) {
    std::array<double, kSvmFolds> losses{};
    parallel(kSvmFolds, [&](std::size_t f) {
      machines[f]->fit(c, kTuningGap);
      losses[f] = hamming_loss(answers(*machines[f], parts[f].test, problem.targets),
                               problem.labels.select(folds[f].test));
    });
    const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
    worse = loss > best_loss && c >= 1 ? worse + 1
                                       : 0;  // below 1, small rises are noise on a nearly constant model
    if (loss < best_loss) best_c = c;
    best_loss = std::min(best_loss, loss);
  }
  return best_c;
}

LabelMatrix tune_and_predict(Maker make, const Problem& problem, std::uint64_t seed,
                             const ParallelFor& parallel) {
  const std::unique_ptr<LinearSvm> machine = make(problem.train, problem.labels);
  machine->fit(choose_c(make, problem, seed, parallel), kFinalGap);
  return answers(*machine, problem.test, problem.targets);
}

void add_scaled(std::span<float> sum, float factor, std::span<const float> terms) {
  for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += factor * terms[k];
}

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

LinearSvm::LinearSvm(const FeatureMatrix& x, const LabelMatrix& y)
    : x_(x), y_(y), weights_(x.columns + 1, y.columns) {}

void LinearSvm::score(const FeatureRow& x, std::span<float> scores) const {
  const auto intercepts = weights_.row(x_.columns);
  std::copy(intercepts.begin(), intercepts.end(), scores.begin());
  for (std::size_t j = 0; j < x.size; ++j) add_scaled(scores, x.values[j], weights_.row(x.column(j)));
}

Matrix<float> LinearSvm::scores(const FeatureMatrix& x) const {
  Matrix<float> all(x.rows, y_.columns);
  for (std::size_t r = 0; r < x.rows; ++r) score(x.row(r), all.row(r));
  return all;
}

// Returns the sum of the rows' losses, each taken as its turn came.
double LinearSvm::pass(float c) {
  std::vector<float> row_scores(y_.columns);
  std::vector<float> change(y_.columns);
  double total_loss = 0;
  for (const std::size_t r : random_.permutation(x_.rows)) {
    const FeatureRow x = x_.row(r);
    score(x, row_scores);
    total_loss += loss(row_scores, y_.row(r));
    std::fill(change.begin(), change.end(), 0.0F);
    dual_sum_ +=
        ascend(r, row_scores, std::inner_product(x.values, x.values + x.size, x.values, 1.0F), c, change);
    if (std::all_of(change.begin(), change.end(), [](float step) { return step == 0; })) continue;
    for (std::size_t j = 0; j < x.size; ++j) add_scaled(weights_.row(x.column(j)), x.values[j], change);
    add_scaled(weights_.row(x_.columns), 1, change);
  }
  return total_loss;
}

double LinearSvm::relative_gap(double c, double total_loss) const {
  double regulariser = 0;
  for (const double weight : weights_.values) regulariser += weight * weight / 2;
  const double primal = regulariser + c * total_loss;
  return primal > 0 ? (primal - (dual_sum_ - regulariser)) / primal : 0;
}

void LinearSvm::fit(double c, double gap) {
  for (int passes = 0; passes < kMaxPasses; ++passes) {
    // The running losses give an estimate for free; only a promising one is checked.
    if (relative_gap(c, pass(static_cast<float>(c))) > 2 * gap) continue;
    const Matrix<float> all = scores(x_);
    double total_loss = 0;
    for (std::size_t r = 0; r < x_.rows; ++r) total_loss += loss(all.row(r), y_.row(r));
    if (relative_gap(c, total_loss) <= gap) return;
  }
  throw Error("a comparison SVM has not converged");
}

LabelMatrix binary_relevance(const Problem& problem, std::uint64_t seed, const ParallelFor& parallel) {
  return tune_and_predict(make_binary_relevance, problem, seed, parallel);
}

LabelMatrix rank_svm(const Problem& problem, std::uint64_t seed, const ParallelFor& parallel) {
  return tune_and_predict(make_rank_svm, problem, seed, parallel);
}

std::unique_ptr<LinearSvm> make_binary_relevance(const FeatureMatrix& x, const LabelMatrix& y) {
  return std::make_unique<BinaryRelevance>(x, y);
}

}  // namespace arcut::paper
