// The exact solver of two classes. These take the game as valid, and work in the memory of a level solver
// that the caller can keep from game to game. TwoCutSolver is their public form, which checks the game.
#pragma once

#include "arcut/game/game.hpp"
#include "game/level_solver.hpp"

namespace arcut {

// Returns the value, and sets the adversary's marginals.
double value_by_two_cuts(LevelSolver& solver, const Game& game, std::vector<double>& adversary);

// Also finds the canonical predictor and its hard prediction.
void solve_by_two_cuts(LevelSolver& solver, const Game& game, GameSolution& solution);

// The plain minimum cut, which every prediction takes: the smallest maximiser of Ψ with u − threshold.
void cut_at(LevelSolver& solver, const Game& game, double threshold, Labelling& labels);

}  // namespace arcut
