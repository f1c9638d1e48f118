// Both losses are max over q in [0, 1]^n of  E_q[Ψ] − Ψ(y) + Σ gain(q_i, y_i),  and differ only in the gain.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/learn/training.hpp"
#include "game/two_cuts.hpp"

namespace arcut {

// What the adversary earns on one node. Under the ARC loss the predictor answers q, which makes a tent with
// its peak at the tipping point. Under the hinge the errors count against the truth, which makes a line.
struct Gain {
  Gain(Loss loss, const Costs& costs) : peak(costs.tipping_point()) {
    if (loss == Loss::kArc) {
      rise = costs.miss;
      fall = costs.false_alarm;
    } else {
      slope = {costs.false_alarm, -costs.miss};
    }
  }

  double at(double q, Label truth) const {
    return slope[truth] * (q - truth) + std::min(rise * q, fall * (1 - q));
  }

  std::array<double, 2> slope{};  // by the true label
  double rise = 0;
  double fall = 0;
  double peak;
};

// The level above which a node is labelled 1.
inline double label_threshold(Loss loss, const Costs& costs) {
  return loss == Loss::kArc ? costs.threshold() : 0;
}

// The loss of a game of two classes. `truth` has a label for every node, and agrees with the known ones. The
// hinge adds the errors to the game's unaries.
double loss_by_cuts(LevelSolver& solver, Loss loss, Game& game, std::span<const Label> truth);

// Makes a game ignore the nodes that have no label: each becomes a known 0, in `truth` too, and the edges
// that touch it lose their weight. At a node that was known already, `truth` takes the known label.
void drop_unlabelled(Game& game, Labelling& truth);

// Fills in the gap, and whether it is within the tolerance. The gap is relative to `scale`, since the
// objective itself may be near or below 0.
void close_gap(Convergence& convergence, double tolerance, double scale);

}  // namespace arcut
