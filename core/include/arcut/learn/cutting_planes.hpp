// A bundle method for regularised risk minimisation (BMRM: Teo, Vishwanathan, Smola and Le, JMLR 2010). It
// minimises
//
//   Σ_d strength_d/2 (θ_d − centre_d)² + tilt · θ + loss(θ),   θ_d ≥ floor_d,
//
// for any convex loss that is never negative, and ends on a duality gap. As in OCAS (Franc and Sonnenburg,
// ICML 2008), each trial lies between the best weights so far and the minimiser of the planes.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "arcut/hidden.hpp"
#include "arcut/learn/training.hpp"

namespace arcut {

// An oracle's answer at some weights.
struct LossBounds {
  double upper = 0;  // on the loss at the weights asked about

  // A plane below the loss everywhere: slope · θ + offset.
  std::vector<double> slope;
  double offset = 0;
};

// The two bounds may lie `tolerance` apart at the weights. An exact oracle ignores it.
using LossOracle = std::function<LossBounds(std::span<const double> weights, double tolerance)>;

// The terms of the problem above other than the loss. Each has one entry for each weight.
struct Regulariser {
  std::vector<double> strength;
  std::vector<double> centre;
  std::vector<double> floor;  // −infinity where there is none
  std::vector<double> tilt;   // empty for 0

  double tilt_at(const std::vector<double>& weights) const;  // the term tilt · θ
  double at(const std::vector<double>& weights) const;       // the whole regulariser
};

// A step costs one call of the oracle and a small quadratic program. Memory grows by two vectors of weights a
// step.
class CuttingPlanes {
 public:
  // It is done at this relative gap, or after `max_iterations` calls of the oracle.
  CuttingPlanes(LossOracle oracle, std::vector<double> start, Regulariser regulariser, double gap,
                int max_iterations);

  // Asks the oracle once, unless done.
  void step();
  bool done() const;  // whether the gap is small enough, or the iterations have run out

  // Goes on with another regulariser. The planes found so far stay valid, so few more are needed, or none.
  void regularise(Regulariser regulariser);
  void regularise(Regulariser regulariser, double gap);

  const Convergence& convergence() const;      // its bound includes the tilt
  const std::vector<double>& weights() const;  // the best so far

 private:
  struct State;
  Hidden<State> state_;
};

}  // namespace arcut
