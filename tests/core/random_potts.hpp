#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "arcut/game/potts.hpp"
#include "arcut/random.hpp"

namespace arcut::testing {

enum class Shape { kAny, kTree };

// One game in three lies on a grid of quarters, which brings ties and zero weights.
inline PottsGame random_potts(Random& random, int nodes, std::size_t classes, Shape shape = Shape::kAny) {
  const bool on_grid = random.below(3) == 0;
  const auto draw = [&](double high) {
    const double value = random.uniform(0, high);
    return on_grid ? std::round(4 * value) / 4 : value;
  };
  PottsGame game{Matrix<double>(nodes, classes), {}, {}};
  for (double& term : game.unary.values) term = draw(2.5) - 1;
  const double density = random.uniform(1, 6) / nodes;
  const double heaviest = random.uniform(0.1, 1.5);
  for (int a = 1; a < nodes; ++a) {
    const int parent = static_cast<int>(random.below(a));
    for (int b = 0; b < a; ++b) {
      const bool joined = shape == Shape::kTree ? b == parent : random.chance(density);
      if (joined) game.edges.push_back({a, b, draw(heaviest)});
    }
  }
  if (random.chance(0.3)) {
    for (int node = 0; node < nodes; ++node) {
      game.known.push_back(random.chance(0.3) ? static_cast<int>(random.below(classes)) : kUnknown);
    }
  }
  return game;
}

// All that keep to the known labels.
inline std::vector<ClassLabelling> all_labellings(const PottsGame& game) {
  std::vector<ClassLabelling> all{{}};
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    std::vector<ClassLabelling> longer;
    for (int label = 0; label < static_cast<int>(game.classes()); ++label) {
      if (!game.is_free(node) && game.known[node] != label) continue;
      for (const ClassLabelling& start : all) longer.emplace_back(start).push_back(label);
    }
    all = std::move(longer);
  }
  return all;
}

inline double best_potential(const PottsGame& game) {
  double best = -std::numeric_limits<double>::infinity();
  for (const ClassLabelling& labels : all_labellings(game)) best = std::max(best, potential(game, labels));
  return best;
}

}  // namespace arcut::testing
