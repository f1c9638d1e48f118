// An infinite unary forces or forbids a class, as the logarithm of a probability of 0 does. For a best
// labelling, any finite number that outweighs the node's edges and its other classes does the same.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "game/distances.hpp"

namespace arcut {

bool has_infinity(const auto& unary) {
  return std::any_of(unary.begin(), unary.end(), [](double term) { return std::isinf(term); });
}

// `unary` has `terms` numbers for each node. No node's edges weigh more than `weight` together.
inline void bound_infinities(std::span<double> unary, std::size_t terms, double weight) {
  for (std::size_t first = 0; terms > 0 && first + terms <= unary.size(); first += terms) {
    const std::span<double> row = unary.subspan(first, terms);
    double largest = 0;
    for (const double term : row) largest = std::max(largest, std::isinf(term) ? 0 : std::abs(term));
    for (double& term : row) {
      if (std::isinf(term)) term = std::copysign(2 * (largest + weight) + 1, term);
    }
  }
}

inline double total_weight(std::span<const Edge> edges) {
  double weight = 0;
  for (const Edge& edge : edges) weight += std::isfinite(edge.weight) ? edge.weight : 0;
  return weight;
}

inline Game bounded(Game game) {
  bound_infinities(game.unary, 1, total_weight(game.edges));
  return game;
}

inline PottsGame bounded(PottsGame game) {
  bound_infinities(game.unary.values, game.classes(),
                   total_weight(game.edges) * distances_of(game).largest());
  return game;
}

}  // namespace arcut
