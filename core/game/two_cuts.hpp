#pragma once

#include "arcut/game/game.hpp"
#include "game/level_solver.hpp"

namespace arcut {

// The exact solver, with its memory kept from game to game. It takes the game as valid.
class TwoCuts {
 public:
  // The value, and the adversary's marginals.
  double value(const Game& game, std::vector<double>& adversary);

  // Also the canonical predictor and its hard prediction.
  void solve(const Game& game, GameSolution& solution);

  // Only the hard prediction: one cut.
  void predict(const Game& game, Labelling& prediction);

 private:
  double value_from_bands(const Game& game, int top_band, std::vector<double>& adversary) const;

  LevelSolver solver_;
};

// Σ u_i q_i − Σ w_ij |q_i − q_j|: the expected Ψ of nested labellings with these marginals.
double expected_potential(const Game& game, std::span<const double> marginals);

}  // namespace arcut
