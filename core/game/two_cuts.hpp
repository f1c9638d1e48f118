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

  // The plain minimum cut, which every prediction takes: the smallest maximiser of Ψ with u − threshold.
  void cut(const Game& game, double threshold, Labelling& labels);

 private:
  double value_from_bands(const Game& game, int top_band, std::vector<double>& adversary) const;

  LevelSolver solver_;
};

}  // namespace arcut
