#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/learn/training.hpp"
#include "arcut/random.hpp"

namespace arcut::testing {

// One game in three lies on a grid of quarters, which brings ties and zero weights.
inline Game random_game(Random& random, std::size_t most_nodes) {
  const int nodes = 1 + static_cast<int>(random.below(most_nodes));
  const bool on_grid = random.below(3) == 0;
  const auto draw = [&](double low, double high) {
    const double value = random.uniform(low, high);
    return on_grid ? std::round(4 * value) / 4 : value;
  };
  Game game;
  const double density = std::min(1.0, random.uniform(1, 5) / nodes);
  const double heaviest = random.uniform(0.1, 1.5);
  for (int a = 0; a < nodes; ++a) {
    game.unary.push_back(draw(-2.5, 2.5));
    for (int b = 0; b < a; ++b) {
      if (random.chance(density)) game.edges.push_back({a, b, draw(0, heaviest)});
    }
  }
  if (random.chance(0.3)) {
    for (int node = 0; node < nodes; ++node) {
      game.known.push_back(random.chance(0.3) ? static_cast<Label>(random.below(2)) : kUnknown);
    }
  }
  if (random.chance(0.25)) game.costs = {draw(0.5, 4), draw(0.5, 2)};
  return game;
}

// All that keep to the known labels, each before its supersets.
inline std::vector<Labelling> all_labellings(const Game& game) {
  std::vector<Labelling> all;
  const std::size_t nodes = game.unary.size();
  for (unsigned bits = 0; bits < 1U << nodes; ++bits) {
    Labelling labels(nodes);
    bool allowed = true;
    for (std::size_t node = 0; node < nodes; ++node) {
      labels[node] = static_cast<Label>((bits >> node) & 1U);
      allowed = allowed && (game.is_free(node) || game.known[node] == labels[node]);
    }
    if (allowed) all.push_back(labels);
  }
  return all;
}

inline Game shifted(Game game, double shift) {
  for (std::size_t node = 0; node < game.unary.size(); ++node)
    game.unary[node] += game.is_free(node) ? shift : 0;
  return game;
}

// The smallest maximiser of Ψ, by enumeration.
inline Reply enumerate_best(const Game& game) {
  Reply best{{}, -std::numeric_limits<double>::infinity()};
  for (const Labelling& labels : all_labellings(game)) {
    const double value = potential(game, labels);
    if (value > best.payoff + 1e-11) best = {labels, value};
  }
  return best;
}

inline double enumerate_loss(Loss loss, const Game& game, const Labelling& truth) {
  const auto [a, b] = game.costs;
  double value =
      (b * enumerate_best(shifted(game, a)).payoff + a * enumerate_best(shifted(game, -b)).payoff) / (a + b);
  if (loss == Loss::kHinge) {
    value = potential(game, truth);
    for (const Labelling& other : all_labellings(game)) {
      value = std::max(value, error_cost(game, other, truth) + potential(game, other));
    }
  }
  return value - potential(game, truth);
}

inline double expected_cost(const Game& game, const std::vector<double>& p, const Labelling& truth) {
  double sum = 0;
  for (std::size_t node = 0; node < p.size(); ++node) {
    if (game.is_free(node))
      sum += truth[node] == 1 ? game.costs.miss * (1 - p[node]) : game.costs.false_alarm * p[node];
  }
  return sum;
}

}  // namespace arcut::testing
