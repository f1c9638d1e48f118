// The same problems as linear programs, for COIN-OR's CLP.
#pragma once

#include <cstddef>
#include <vector>

#include "arcut/game/potts.hpp"

namespace arcut::bench {

// The restricted games of a double-oracle run: ever larger corners of one matrix.
struct GrowingGame {
  struct Size {
    std::size_t rows = 0;
    std::size_t columns = 0;
  };

  std::vector<std::vector<double>> payoffs;
  std::vector<Size> sizes;
};

// The value of a game with unit costs and no known node. Without `presolve`, by the plain dual simplex
// method.
double clp_game_value(const Game& game, bool presolve);

// The same for the relaxed game of many classes.
double clp_relaxed_value(const PottsGame& game, bool presolve);

// The sum of the values, each solved from the basis of the one before.
double clp_growing_values(const GrowingGame& game, bool dual);

}  // namespace arcut::bench
