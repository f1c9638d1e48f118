// A grid problem in the forms that our solvers take.
#pragma once

#include <algorithm>

#include "arcut/game/grid.hpp"
#include "cuts/solver.hpp"
#include "vision/problems.hpp"

namespace arcut::bench {

template <class Value>
struct Arrays {
  explicit Arrays(const GridProblem& problem) : unary(problem.unary.begin(), problem.unary.end()) {
    for (const auto& own : problem.weights) weights.emplace_back(own.begin(), own.end());
    grid = {problem.shape(), unary, {weights.begin(), weights.end()}, problem.steps.size() == 4};
  }
  Arrays(const Arrays&) = delete;
  Arrays& operator=(const Arrays&) = delete;
  ~Arrays() = default;

  std::vector<Value> unary;
  std::vector<std::vector<Value>> weights;
  Grid<Value> grid;
};

inline CutProblem::Terminals terminals_for(double unary) {
  return {std::max(unary, 0.0), std::max(-unary, 0.0)};
}

inline CutProblem listed(const GridProblem& grid) {
  CutProblem problem;
  for (const std::int32_t unary : grid.unary) problem.nodes.push_back(terminals_for(unary));
  grid.for_each_edge([&](int a, int b, double weight) { problem.links.push_back({a, b, weight, weight}); });
  return problem;
}

inline PottsGame potts_game(const GridProblem& grid) {
  PottsGame game{Matrix<double>(grid.cells(), grid.classes)};
  game.unary.values.assign(grid.unary.begin(), grid.unary.end());
  grid.for_each_edge([&](int a, int b, double weight) { game.edges.push_back({a, b, weight}); });
  return game;
}

}  // namespace arcut::bench
