#include "learn/lambda_search.hpp"

#include <algorithm>
#include <array>

namespace arcut {
namespace {

constexpr std::array kLadder{1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0};
constexpr int kStride = 2;
constexpr double kFoldGap = 0.1;
constexpr double kClearGain = 1;  // standard errors

int guess_place(std::size_t labels, std::size_t weights) {
  const double most = 0.6 * static_cast<double>(weights) / static_cast<double>(labels);
  const auto* above = std::upper_bound(kLadder.begin() + kStride + 1, kLadder.end() - kStride, most);
  return static_cast<int>(above - kLadder.begin()) - 1;
}

}  // namespace

double guess_lambda(std::size_t labels, std::size_t weights) {
  return kLadder[guess_place(labels, weights)];
}

bool is_worth_tuning(std::size_t labels, std::size_t weights) {
  constexpr std::size_t kFewestLabels = 12;
  constexpr std::size_t kAmpleLabelsAWeight = 30;
  return labels >= kFewestLabels && labels < kAmpleLabelsAWeight * weights;
}

LambdaSearch::LambdaSearch(LabelledLoss whole, std::vector<LossFold> folds,
                           std::function<Regulariser(double)> regulariser, LabelNoise noise,
                           int max_iterations)
    : whole_(std::move(whole)),
      regulariser_(std::move(regulariser)),
      noise_(noise),
      guess_(guess_place(whole_.recorded.size(), regulariser_(1).centre.size())),
      place_(guess_),
      best_place_(guess_),
      said_(whole_.recorded.size()) {
  for (LossFold& fold : folds) {
    Regulariser first = regulariser_(kLadder[guess_]);
    if (!noise.is_none()) first.tilt = fold.training.tilt(noise);
    CuttingPlanes planes(std::move(fold.training.oracle), first.centre, first, kFoldGap, max_iterations);
    runs_.push_back({std::move(planes), std::move(first.tilt), std::move(fold.held_out)});
  }
}

void LambdaSearch::step() {
  if (done()) return;
  CuttingPlanes& planes = runs_[fold_].planes;
  planes.step();
  if (planes.done()) end_fold();
}

void LambdaSearch::end_fold() {
  const std::vector<int> said = whole_.predict(runs_[fold_].planes.weights());
  for (const std::size_t node : runs_[fold_].held_out) said_[node] = said[node];
  if (++fold_ < runs_.size()) return;
  fold_ = 0;
  walk();
  if (done()) return;
  Regulariser next = regulariser_(kLadder[place_]);
  for (Run& run : runs_) {
    next.tilt = run.tilt;
    run.planes.regularise(next);
  }
}

void LambdaSearch::walk() {
  if (place_ == guess_ || whole_.beats(said_, best_said_, noise_, kClearGain)) {
    best_place_ = place_;
    best_said_ = said_;
    place_ += place_ > guess_ ? kStride : -kStride;
    done_ = place_ < 0 || place_ >= std::ssize(kLadder);
  } else if (place_ == guess_ - kStride) {
    place_ = guess_ + kStride;
  } else {
    done_ = true;
  }
}

double LambdaSearch::lambda() const {
  return kLadder[best_place_];
}

}  // namespace arcut
