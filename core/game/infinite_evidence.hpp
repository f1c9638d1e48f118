// Infinite evidence forces or forbids a class, as the logarithm of a probability of 0 does. For a best
// labelling, any finite number that outweighs the node's edges and its other classes does the same.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "arcut/game/game.hpp"

namespace arcut {

inline bool has_infinity(std::span<const double> unary) {
  return std::any_of(unary.begin(), unary.end(), [](double term) { return std::isinf(term); });
}

// `unary` has `terms` numbers for each node. No node's edges weigh more than `weight` together.
inline void bound_evidence(std::span<double> unary, std::size_t terms, double weight) {
  for (std::size_t first = 0; terms > 0 && first + terms <= unary.size(); first += terms) {
    const std::span<double> row = unary.subspan(first, terms);
    double largest = 0;
    for (const double term : row) largest = std::max(largest, std::isinf(term) ? 0 : std::abs(term));
    for (double& term : row) {
      if (std::isinf(term)) term = std::copysign(2 * (largest + weight) + 1, term);
    }
  }
}

inline void bound_evidence(std::span<double> unary, std::size_t terms, std::span<const Edge> edges) {
  double weight = 0;
  for (const Edge& edge : edges) weight += std::isfinite(edge.weight) ? edge.weight : 0;
  bound_evidence(unary, terms, weight);
}

}  // namespace arcut
