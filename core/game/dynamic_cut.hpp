#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "arcut/flow/max_flow.hpp"
#include "arcut/game/game.hpp"

namespace arcut {

// Adds a saturated edge's signed weight to a unary term. What only rounding leaves of it is a tie.
inline void fold_edge(double& unary, double weight) {
  unary += weight;
  if (detail::is_residue(std::abs(unary), std::abs(weight))) unary = 0;
}

// The game's unary terms once each known node has handed its edges to its neighbours.
void fold_known_nodes(const Game& game, std::vector<double>& unary);

// Adds to a node's preference for the source side, which is label 1.
void add_unary(auto& flow, int node, double unary) {
  flow.add_terminal(node, unary > 0 ? unary : 0, unary < 0 ? -unary : 0);
}

// A dynamic graph cut: each continues from the flow of the last as the unary terms change. Nodes and edges
// keep the game's numbers, so it can be traced. For a single cut, cut_at is faster. The game must
// outlive it.
class DynamicCut {
 public:
  explicit DynamicCut(const Game& game);

  // The smallest maximiser of Ψ(y) + Σ bonus_i y_i. An empty bonus is 0.
  Labelling best(std::span<const double> bonus, FlowTrace* trace);

  Reply adversary_reply(std::span<const double> predictor, FlowTrace* trace);

 private:
  const Game& game_;
  MaxFlow flow_;
  std::vector<double> bonus_;
};

}  // namespace arcut
