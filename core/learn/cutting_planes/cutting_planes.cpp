#include "arcut/learn/cutting_planes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "learn/cutting_planes/bundle.hpp"
#include "learn/loss.hpp"

namespace arcut {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

struct CuttingPlanes::State {
  struct Point {
    std::vector<double> weights;
    double loss;
  };

  // What the gap is relative to. A tilt can bring the objective to 0, so the scale is never less than a share
  // of the objective without its tilt.
  double scale() const {
    constexpr double kUntiltedShare = 0.05;
    const double untilted = convergence.objective - regulariser.tilt_at(best);
    return std::max(std::abs(convergence.objective), kUntiltedShare * untilted);
  }

  // The absolute gap that is left, or the one that is asked for if that is wider.
  double slack() const { return std::max(convergence.objective - convergence.dual, gap * scale()); }

  void try_weights() {
    const LossBounds bounds = oracle(trial, points.empty() ? kInfinity : slack() / 4);
    if (bounds.slope.size() != trial.size()) throw Error("a plane needs one slope for each weight");
    if (!std::isfinite(bounds.upper + regulariser.at(trial)))
      throw Error("the loss overflowed: the features are too large");
    bundle.add(bounds.slope, bounds.offset);
    points.push_back({trial, bounds.upper});
    ++convergence.iterations;
    raise_losses(bounds);
  }

  // An oracle that searches may have understated a loss, which a later plane reveals.
  void raise_losses(const LossBounds& plane) {
    for (Point& point : points) {
      const double height =
          std::inner_product(plane.slope.begin(), plane.slope.end(), point.weights.begin(), plane.offset);
      point.loss = std::max(point.loss, height);
    }
  }

  void keep_if_best(const Point& point) {
    const double objective = point.loss + regulariser.at(point.weights);
    if (objective >= convergence.objective) return;
    best = point.weights;
    convergence.objective = objective;
    convergence.bound = point.loss + regulariser.tilt_at(best);
  }

  // After a new plane or under a new regulariser, any of the weights tried so far may be the best.
  void recall() {
    convergence.objective = kInfinity;
    for (const Point& point : points) {
      if (is_allowed(point.weights)) keep_if_best(point);
    }
    bound_and_choose_trial();
  }

  bool is_allowed(const std::vector<double>& weights) const {
    return std::equal(weights.begin(), weights.end(), regulariser.floor.begin(), std::greater_equal());
  }

  // The bundle's minimiser leaps about while planes are few. A point between it and the best weights either
  // beats those or gives a plane that rules the minimiser out.
  void bound_and_choose_trial() {
    std::vector<double> target;
    const double dual = bundle.minimise(regulariser, std::min(slack(), scale()) / 50, target);
    convergence.dual = std::max(convergence.dual, dual);
    close_gap(convergence, gap, scale());

    double distance = 0;
    for (std::size_t d = 0; d < best.size(); ++d) distance += (target[d] - best[d]) * (target[d] - best[d]);
    const double size = std::sqrt(std::inner_product(best.begin(), best.end(), best.begin(), 1.0));
    const double share = std::min(1.0, size / std::sqrt(distance)) / 2;
    for (std::size_t d = 0; d < best.size(); ++d) trial[d] = best[d] + share * (target[d] - best[d]);
  }

  LossOracle oracle;
  double gap;
  int max_iterations;
  Bundle bundle;
  std::vector<double> best;
  std::vector<double> trial;
  Regulariser regulariser;
  Convergence convergence;
  std::vector<Point> points;
};

CuttingPlanes::CuttingPlanes(LossOracle oracle, std::vector<double> start, Regulariser regulariser,
                             double gap, int max_iterations)
    : state_(make_hidden<State>(std::move(oracle), gap, max_iterations, Bundle(start.size()))) {
  state_->best = std::move(start);
  validate_option("max_iterations", max_iterations);
  regularise(std::move(regulariser), gap);
}

void CuttingPlanes::regularise(Regulariser regulariser) {
  regularise(std::move(regulariser), state_->gap);
}

void CuttingPlanes::regularise(Regulariser regulariser, double gap) {
  validate_option("gap", gap);
  State& state = *state_;
  for (const auto* part : {&regulariser.strength, &regulariser.centre, &regulariser.floor}) {
    if (part->size() != state.best.size()) throw Error("a regulariser needs one entry for each weight");
  }
  if (!regulariser.tilt.empty() && regulariser.tilt.size() != state.best.size())
    throw Error("a tilt needs one entry for each weight");
  for (std::size_t d = 0; d < state.best.size(); ++d) {
    validate_option("lambda", regulariser.strength[d]);
    if (!(state.best[d] >= regulariser.floor[d])) throw Error("no weight can start below its floor");
  }
  state.regulariser = std::move(regulariser);
  state.gap = gap;
  state.convergence = {};
  if (!state.regulariser.tilt.empty()) state.convergence.dual = -kInfinity;
  state.trial = state.best;
  if (!state.points.empty()) state.recall();
}

void CuttingPlanes::step() {
  if (done()) return;
  state_->try_weights();
  state_->recall();
}

bool CuttingPlanes::done() const {
  return state_->convergence.converged || state_->convergence.iterations >= state_->max_iterations;
}

const Convergence& CuttingPlanes::convergence() const {
  return state_->convergence;
}

const std::vector<double>& CuttingPlanes::weights() const {
  return state_->best;
}

}  // namespace arcut
