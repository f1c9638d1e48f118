// Trains by cutting planes on labels that may be wrong.
//
// For any labelling y′, the expected errors against the recorded labels y are at most V − Ψ(y′) + errors(y′,
// y). The least such bound is a ramp loss (Do, Le, Teo, Chapelle and Smola, NeurIPS 2008). It is not convex,
// so training takes turns: one cut finds the best y′, which are the mended labels, and cutting planes train
// on them. V does not see the labels, so other labels only tilt the regulariser, and all fits share their
// planes.
#include <algorithm>
#include <array>

#include "learn/cutting_planes/tuning.hpp"

namespace arcut {
namespace {

// Trial fits only have to rank their labels. A gap of 1% takes a quarter more passes, and is no more
// accurate.
constexpr double kRoughGap = 0.03;

constexpr int kMostRounds = 8;
constexpr int kMostIdleRounds = 2;  // in a row, that bring no better weights

// The first removes lone specks, the second ragged outlines and the third whole patches.
constexpr std::array kSmoothingWeights{0.7, 2.0, 6.0};

// Given rates that prove too high shrink by this factor, and become 0 once their sum is negligible.
constexpr double kLowering = 0.97;
constexpr double kNegligibleRates = 0.02;

struct Search {
  bool has_iterations_left() const { return fit.convergence.iterations < max_iterations; }
  bool is_fit_over() const { return planes.done() || !has_iterations_left(); }

  // No labelling has a negative loss. Rates of wrong labels that are too high do, and the weights run away.
  bool runs_away() const { return planes.convergence().objective < 0; }

  void aim_at(Relabelling labels, double gap) {
    aim = std::move(labels);
    regulariser.tilt = aim.tilt;
    planes.regularise(regulariser, gap);
  }

  void iterate() {
    if (is_fit_over()) return;
    planes.step();
    ++fit.convergence.iterations;
  }

  // Makes the planes' weights the best fit. It has not converged until the whole search is over.
  void keep() {
    const int iterations = fit.convergence.iterations;
    fit.labels = aim;
    fit.weights = planes.weights();
    fit.convergence = planes.convergence();
    fit.convergence.iterations = iterations;
    fit.convergence.converged = false;
    for (double* value : {&fit.convergence.objective, &fit.convergence.dual, &fit.convergence.bound})
      *value += aim.cost;
  }

  SharedLoss& loss;
  TunedFit& fit;
  Regulariser regulariser;
  CuttingPlanes planes;
  int max_iterations;
  Relabelling aim;
  LabelNoise noise;  // by which errors on the recorded labels are judged
  Labelling best_predicted;
};

// Trains on these labels and keeps each step. Returns false if a correction for wrong labels ran away.
Steps<bool> fit_and_keep(Search& search, Relabelling labels, double gap, bool may_run_away = false) {
  search.aim_at(std::move(labels), gap);
  while (true) {
    if (!(may_run_away && search.runs_away())) search.iterate();
    if (may_run_away && search.runs_away()) co_return false;
    search.keep();
    if (search.is_fit_over()) co_return true;
    co_yield {};
  }
}

// Trains on these labels, and keeps the weights if they make fewer errors on the recorded labels.
Steps<bool> try_labels(Search& search, Relabelling labels, double gap) {
  search.aim_at(std::move(labels), gap);
  while (!search.is_fit_over()) {
    co_yield {};
    search.iterate();
  }
  if (search.planes.weights() == search.fit.weights) co_return false;
  Labelling predicted = search.loss.predict(search.planes.weights());
  if (!search.loss.beats(predicted, search.best_predicted, search.noise, 0)) co_return false;
  search.keep();
  search.best_predicted = std::move(predicted);
  co_return true;
}

// Mending needs a start with some edge weight, and a fit to speckled labels has none. So it first tries the
// labels smoothed by themselves, which no weights have a say in.
Steps<> mend(Search& search, double gap) {
  SharedLoss& loss = search.loss;
  search.best_predicted = loss.predict(search.fit.weights);
  for (const double weight : kSmoothingWeights) {
    if (search.has_iterations_left()) co_await try_labels(search, loss.smooth(weight), gap);
  }
  std::vector<double> weights = search.fit.weights;
  for (int round = 0, idle = 0; round < kMostRounds && idle < kMostIdleRounds; ++round) {
    if (!search.has_iterations_left()) co_return;
    const bool gains = co_await try_labels(search, loss.mend(weights), gap);
    if (search.planes.weights() == weights) co_return;
    idle = gains ? 0 : idle + 1;
    weights = search.planes.weights();
  }
}

}  // namespace

Steps<> fit_with_noise(SharedLoss& loss, Regulariser regulariser, TuningOptions options, TunedFit& fit) {
  CuttingPlanes planes(loss.oracle(), regulariser.centre, regulariser, options.gap, options.max_iterations);
  Search search{loss, fit, std::move(regulariser), std::move(planes), options.max_iterations};
  const double rough_gap = std::max(options.gap, kRoughGap);
  fit.convergence = {};
  fit.has_ended = false;
  search.noise = options.noise.value_or(LabelNoise());
  bool is_as_given = options.noise.has_value();
  while (true) {
    const double gap = is_as_given ? options.gap : rough_gap;
    if (co_await fit_and_keep(search, loss.correct(search.noise), gap, !search.noise.is_none())) break;
    is_as_given = false;
    search.noise = {kLowering * search.noise.missed, kLowering * search.noise.false_alarm};
    if (search.noise.missed + search.noise.false_alarm < kNegligibleRates) search.noise = {};
    co_yield {};
  }
  if (!is_as_given) {
    co_await mend(search, rough_gap);
    co_await fit_and_keep(search, fit.labels, options.gap);
  }
  fit.convergence.converged = search.planes.convergence().converged;
  fit.has_ended = true;
}

}  // namespace arcut
