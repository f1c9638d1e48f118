#include "arcut/learn/cutting_planes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "learn/bundle.hpp"
#include "learn/loss.hpp"

namespace arcut {

struct CuttingPlanes::State {
  // How far the optimum may still be, or need be known.
  double slack() const {
    return std::max(convergence.objective - convergence.dual, gap * convergence.objective);
  }

  void try_weights() {
    const bool first = convergence.iterations == 0;
    const LossBounds bounds = oracle(trial, first ? std::numeric_limits<double>::infinity() : slack() / 4);
    if (bounds.slope.size() != trial.size()) throw Error("a plane needs one slope for each weight");
    bundle.add(bounds.slope, bounds.offset);
    const double objective = bounds.upper + regulariser.at(trial);
    if (!std::isfinite(objective)) throw Error("the loss overflowed: the features are too large");
    ++convergence.iterations;
    if (!first && objective >= convergence.objective) return;
    best = trial;
    convergence.objective = objective;
    convergence.bound = bounds.upper;
  }

  // The bundle's minimiser leaps about while planes are few. A point between it and the best weights either
  // beats those or gives a plane that rules the minimiser out.
  void bound_and_choose_trial() {
    std::vector<double> target;
    convergence.dual = std::max(convergence.dual, bundle.minimise(regulariser, slack() / 50, target));
    close_gap(convergence, gap);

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
};

CuttingPlanes::CuttingPlanes(LossOracle oracle, std::vector<double> start, Regulariser regulariser,
                             double gap, int max_iterations) {
  validate_option("gap", gap);
  validate_option("max_iterations", max_iterations);
  Bundle bundle(start.size());
  state_ = std::make_unique<State>(
      State{std::move(oracle), gap, max_iterations, std::move(bundle), std::move(start)});
  regularise(std::move(regulariser));
}

CuttingPlanes::CuttingPlanes(CuttingPlanes&&) noexcept = default;
CuttingPlanes& CuttingPlanes::operator=(CuttingPlanes&&) noexcept = default;
CuttingPlanes::~CuttingPlanes() = default;

void CuttingPlanes::regularise(Regulariser regulariser) {
  State& state = *state_;
  for (const auto* part : {&regulariser.strength, &regulariser.centre, &regulariser.floor}) {
    if (part->size() != state.best.size()) throw Error("a regulariser needs one entry for each weight");
  }
  for (std::size_t d = 0; d < state.best.size(); ++d) {
    validate_option("lambda", regulariser.strength[d]);
    if (!(state.best[d] >= regulariser.floor[d])) throw Error("no weight can start below its floor");
  }
  state.regulariser = std::move(regulariser);
  state.convergence = {};
  state.trial = state.best;
}

void CuttingPlanes::step() {
  if (done()) return;
  state_->try_weights();
  state_->bound_and_choose_trial();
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
