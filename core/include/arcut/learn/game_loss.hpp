// The ARC loss V − Ψ(y) of one game, for training a model that makes the game, such as a neural network.
#pragma once

#include "arcut/game/grid.hpp"

namespace arcut {

// A loss and its subgradient.
struct GameLoss {
  double value = 0;                // summed over the nodes
  std::vector<double> by_unary;    // its gradient, with an entry for each unary term
  std::vector<double> by_weights;  // and for each edge; in a grid, for each number of `weights` in turn

  ARCUT_FIELDS(value, by_unary, by_weights)
};

// A known node adds no loss, but its edges count. A node that is neither known nor labelled is ignored, with
// its edges. With more than two classes the adversary is found by alpha-expansion, so the value may be too
// low, though never below 0. It costs two minimum cuts, or for more classes up to 20 sweeps of
// alpha-expansion. Bad arguments throw Error.
GameLoss loss(const Game& game, std::span<const int> labels);
GameLoss loss(const PottsGame& game, std::span<const int> labels);

// The same for a grid, which has one unary a cell or one for each class, and no `pairwise`.
GameLoss grid_loss(const Grid<double>& grid, std::span<const int> labels);

}  // namespace arcut
