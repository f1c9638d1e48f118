#include "tasks/tables/lambda_path.hpp"

#include <algorithm>
#include <cmath>

namespace arcut {
namespace {

constexpr double kLooseGap = 0.03;
constexpr int kLoosePasses = 60;

constexpr double kFirstC = 0.125;
constexpr double kMostC = 300;
constexpr double kPathStep = 2;

// Where, from -½ to ½, a parabola through the values at -1, 0 and 1 is lowest.
double vertex(double before, double middle, double after) {
  const double bend = before - 2 * middle + after;
  return bend > 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
}

template <class T>
void append_rows(Matrix<T>& matrix, const Matrix<T>& more) {
  matrix.values.insert(matrix.values.end(), more.values.begin(), more.values.end());
  matrix.rows += more.rows;
  matrix.columns = more.columns;
}

}  // namespace

LambdaPath::LambdaPath(const TuningData& data, const MultiLabelSettings& candidate)
    : data_(data),
      representation_(data.sample.features, data.sparse, candidate, data.options),
      c_(data.options.lambda ? 1 / (*data.options.lambda * static_cast<double>(data.all_rows)) : kFirstC),
      best_{candidate} {}

void LambdaPath::step() {
  if (!representation_.done()) {
    representation_.step(data_.options.parallel);
    return;
  }
  if (!examples_) {
    examples_.emplace(representation_.features(), data_.sample, best_.settings, data_.options.seed);
    start_fits();
  }
  data_.options.parallel(learners_.size(), [&](std::size_t fold) { learners_[fold]->step(); });
  if (std::all_of(learners_.begin(), learners_.end(), [](const auto& learner) { return learner->done(); }))
    finish_fits();
}

void LambdaPath::start_fits() {
  LabelOptions loose = label_options(data_.options);
  loose.gap = kLooseGap;
  loose.max_passes = kLoosePasses;
  learners_.resize(data_.folds.size());
  data_.options.parallel(learners_.size(), [&](std::size_t fold) {
    const std::vector<std::size_t>& rows = data_.folds[fold].train;
    if (!learners_[fold])
      learners_[fold] = std::make_unique<LabelLearner>(examples_->problem(rows, {}), loose);
    const double lambda = 1 / (c_ * static_cast<double>(rows.size()));
    learners_[fold]->regularise(lambda, lambda);
  });
}

HeldOut LambdaPath::held_out() const {
  std::vector<HeldOut> folds(learners_.size());
  data_.options.parallel(folds.size(), [&](std::size_t fold) {
    const std::vector<std::size_t> examples = examples_->of_rows(data_.folds[fold].test);
    const LabelWeights learned = learners_[fold]->weights();
    folds[fold] = {linear_terms(examples_->features(), examples, learned.weights, learned.intercepts),
                   examples_->asked(examples)};
  });
  HeldOut all;
  for (const HeldOut& fold : folds) {
    append_rows(all.levels, fold.levels);
    append_rows(all.labels, fold.labels);
  }
  return all;
}

void LambdaPath::finish_fits() {
  HeldOut found = held_out();
  const double error = data_.validator.error(found, best_.settings.label_noise);
  if (errors_.empty() || error < kClearlyBetter * best_.error) {
    lowest_ = errors_.size();
    best_ = {best_.settings, c_, error, std::move(found)};
  }
  errors_.push_back(error);

  // Under strong regularisation every fit is the constant predictor, so a flat start proves nothing.
  const std::size_t patience = lowest_ == 0 ? 7 : 2;
  const bool turned = error > 1.01 * best_.error || errors_.size() > lowest_ + patience;
  c_ *= kPathStep;
  done_ = data_.options.lambda || turned || c_ > kMostC;
  if (!done_) start_fits();
}

Trial LambdaPath::take_best() {
  if (lowest_ > 0 && lowest_ + 1 < errors_.size())
    best_.c *= std::pow(kPathStep, vertex(errors_[lowest_ - 1], best_.error, errors_[lowest_ + 1]));
  return std::move(best_);
}

}  // namespace arcut
