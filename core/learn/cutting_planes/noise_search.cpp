// Trains by cutting planes while it finds the rate of wrong labels.
//
// A rate only tilts the regulariser, so all rates share their planes. A rate that is too high asks for
// statistics that no labelling has: the objective turns negative and the weights run away. The search bisects
// on that sign and keeps the fit that errs least on the recorded labels, which under an even rate ranks
// models as the true labels would.
#include <algorithm>

#include "learn/cutting_planes/tuning.hpp"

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

// The rates that it tries are shares of a ceiling, from 0 to 1.
struct NoiseSearch {
  LabelNoise noise_at(double share) const { return {share * ceiling.missed, share * ceiling.false_alarm}; }
  double rate_at(double share) const { return share * (ceiling.missed + ceiling.false_alarm) / 2; }
  bool has_iterations_left() const { return fit.convergence.iterations < max_iterations; }
  bool is_fit_over() const { return planes.done() || !has_iterations_left(); }
  bool runs_away() const { return planes.convergence().objective < 0; }

  void aim_at(double share, double gap) {
    regulariser.tilt = share > 0 ? loss.tilt(noise_at(share)) : std::vector<double>();
    planes.regularise(regulariser, gap);
  }

  void iterate() {
    if (is_fit_over()) return;
    planes.step();
    ++fit.convergence.iterations;
  }

  // Makes the planes' weights the best fit. It has not converged until the whole search is over.
  void keep(double share) {
    const int iterations = fit.convergence.iterations;
    best_share = share;
    fit.noise = noise_at(share);
    fit.weights = planes.weights();
    fit.convergence = planes.convergence();
    fit.convergence.iterations = iterations;
    fit.convergence.converged = false;
  }

  // In standard errors, for the fit at this share, which has this error on the recorded labels.
  double gain_needed(double share, double error) const {
    if (best_share > 0) return kGainOverLower;
    // Clean labels turn the objective negative long before the rate explains most of the errors.
    const bool is_evident = rate_at(share) > 0.75 * error;
    return is_evident ? 0 : kGainOverNone;
  }

  // Whether bisection can stop. The objective is positive at the share `low`, and negative above `high`.
  bool is_narrow(double low, double high, double best_error) const {
    if (rate_at((low + high) / 2) < kLowestRate) return true;
    // Weights can stay as they were until just before the sign changes, as when one class is rare.
    if (best_share == 0 && rate_at(low) > 5 * kLowestRate) return rate_at(high - low) <= kNarrowest;
    // The fewer errors a rate leaves unexplained, the more closely it must be known.
    return rate_at(high - low) <= std::clamp((best_error - rate_at(low)) / 10, kNarrowest, kWidest);
  }

  SharedLoss& loss;
  TunedFit& fit;
  Regulariser regulariser;
  CuttingPlanes planes;
  int max_iterations;
  LabelNoise ceiling;
  double best_share = 0;
};

// Trains at one share of the ceiling to the full gap, which ends the search. If `may_give_up`, it stops as
// soon as the weights run away instead.
Steps<> fit_in_full(NoiseSearch& search, double share, double gap, bool may_give_up) {
  search.aim_at(share, gap);
  while (true) {
    search.iterate();
    if (may_give_up && search.runs_away()) co_return;
    search.keep(share);
    if (search.is_fit_over()) break;
    co_yield {};
  }
  search.fit.convergence.converged = search.planes.convergence().converged;
  search.fit.has_ended = true;
}

// Fits with no correction and then bisects, all to a rough gap. It leaves the best share in `search`.
Steps<> bisect(NoiseSearch& search, double gap, bool has_ceiling) {
  SharedLoss& loss = search.loss;
  search.aim_at(0, gap);
  while (true) {
    search.iterate();
    search.keep(0);
    if (search.is_fit_over()) break;
    co_yield {};
  }
  Labelling best_predicted = loss.predict(search.fit.weights);
  if (!has_ceiling) {
    // No model errs less often than the labels do.
    const double rate = std::min(loss.error(best_predicted), kHighestRate);
    search.ceiling = {rate, rate};
  }
  double low = 0;
  double high = 1;
  while (search.has_iterations_left() && !search.is_narrow(low, high, loss.error(best_predicted))) {
    const double share = (low + high) / 2;
    search.aim_at(share, gap);
    do {
      co_yield {};
      search.iterate();
    } while (!search.runs_away() && !search.is_fit_over());
    if (search.planes.convergence().dual < 0) {
      high = share;
      continue;
    }
    low = share;
    Labelling predicted = loss.predict(search.planes.weights());
    const double needed = search.gain_needed(share, loss.error(predicted));
    if (!loss.beats(predicted, best_predicted, search.noise_at(share), needed)) continue;
    search.keep(share);
    best_predicted = std::move(predicted);
  }
}

}  // namespace

Steps<> fit_with_noise(SharedLoss& loss, Regulariser regulariser, TuningOptions options, TunedFit& fit) {
  CuttingPlanes planes(loss.oracle(), regulariser.centre, regulariser, options.gap, options.max_iterations);
  const LabelNoise given = options.noise.value_or(LabelNoise());
  NoiseSearch search{loss, fit, std::move(regulariser), std::move(planes), options.max_iterations, given};
  fit.convergence = {};
  fit.has_ended = false;
  if (options.noise) {
    const bool corrects = !given.is_none();
    co_await fit_in_full(search, corrects ? 1 : 0, options.gap, /*may_give_up=*/corrects);
    if (fit.has_ended) co_return;
  }
  co_await bisect(search, std::max(options.gap, kRoughGap), options.noise.has_value());
  co_await fit_in_full(search, search.best_share, options.gap, /*may_give_up=*/false);
}

}  // namespace arcut
