#include "learn/noise_search.hpp"

#include <algorithm>

namespace arcut {
namespace {

constexpr double kLowestRate = 0.004;
constexpr double kHighestRate = 0.4;
constexpr double kRoughGap = 0.04;

// What a higher rate must gain, in standard errors.
constexpr double kGainOverNone = 2;
constexpr double kGainOverLower = 1;

// How closely the change of sign is found.
constexpr double kNarrowest = 3e-4;
constexpr double kWidest = 4e-3;

}  // namespace

NoiseSearch::NoiseSearch(LabelledLoss loss, Regulariser regulariser, std::optional<LabelNoise> given,
                         double gap, int max_iterations)
    : loss_(std::move(loss)),
      regulariser_(std::move(regulariser)),
      planes_(loss_.oracle, regulariser_.centre, regulariser_, gap, max_iterations),
      is_given_(given.has_value()),
      ceiling_(given.value_or(LabelNoise())),
      gap_(gap),
      max_iterations_(max_iterations) {
  if (!is_given_) {
    begin(Stage::kPlain, 0);
  } else if (ceiling_.is_none()) {
    begin(Stage::kFinal, 0);
  } else {
    begin(Stage::kGiven, 1);
  }
  best_ = current_fit();
}

void NoiseSearch::step() {
  if (done()) return;
  if (!is_fit_over()) {
    planes_.step();
    ++iterations_;
  }
  const bool is_too_high = planes_.convergence().objective < 0;
  if (stage_ == Stage::kBisecting) {
    if (is_too_high || is_fit_over()) end_bisection();
    return;
  }
  if (stage_ == Stage::kGiven && is_too_high) begin(Stage::kPlain, 0);
  best_ = current_fit();
  if (!is_fit_over()) return;
  if (stage_ == Stage::kPlain) {
    end_plain();
  } else {
    stage_ = Stage::kDone;
  }
}

Convergence NoiseSearch::convergence() const {
  Convergence convergence = best_.convergence;
  convergence.iterations = iterations_;
  convergence.converged = convergence.converged && done();
  return convergence;
}

void NoiseSearch::begin(Stage stage, double share) {
  stage_ = stage;
  share_ = share;
  regulariser_.tilt = share > 0 ? loss_.tilt(noise_at(share)) : std::vector<double>();
  const bool is_rough = stage == Stage::kPlain || stage == Stage::kBisecting;
  planes_.regularise(regulariser_, is_rough ? std::max(gap_, kRoughGap) : gap_);
}

void NoiseSearch::end_plain() {
  best_.said = loss_.predict(best_.weights);
  if (!is_given_) {
    // No model errs less often than the labels do.
    const double rate = std::min(loss_.error(best_.said), kHighestRate);
    ceiling_ = {rate, rate};
  }
  go_on();
}

void NoiseSearch::end_bisection() {
  if (planes_.convergence().dual < 0) {
    high_ = share_;
  } else {
    low_ = share_;
    Fit fit = current_fit();
    fit.said = loss_.predict(fit.weights);
    if (loss_.beats(fit.said, best_.said, noise_at(share_), gain_needed(fit))) best_ = std::move(fit);
  }
  go_on();
}

double NoiseSearch::gain_needed(const Fit& fit) const {
  if (best_.share > 0) return kGainOverLower;
  // Clean labels turn the objective negative long before the rate explains most of the errors.
  const bool is_evident = rate_at(fit.share) > 0.75 * loss_.error(fit.said);
  return is_evident ? 0 : kGainOverNone;
}

double NoiseSearch::wanted_width() const {
  // Weights can stay as they were until just before the sign changes, as when one class is rare.
  if (best_.share == 0 && rate_at(low_) > 5 * kLowestRate) return kNarrowest;
  // The fewer errors a rate leaves unexplained, the sharper it is.
  return std::clamp((loss_.error(best_.said) - rate_at(low_)) / 10, kNarrowest, kWidest);
}

void NoiseSearch::go_on() {
  const double middle = (low_ + high_) / 2;
  const bool is_found = rate_at(high_ - low_) <= wanted_width() || rate_at(middle) < kLowestRate;
  if (is_found || iterations_ >= max_iterations_) {
    begin(Stage::kFinal, best_.share);
  } else {
    begin(Stage::kBisecting, middle);
  }
}

}  // namespace arcut
