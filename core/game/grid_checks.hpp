// Checks on a Grid. Each throws Error, naming the first cell at fault.
#pragma once

#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/game/grid.hpp"
#include "arcut/limits.hpp"
#include "flow/grid/grid_flow.hpp"
#include "game/checks.hpp"
#include "game/distances.hpp"

namespace arcut {

inline Lattice lattice_of(std::span<const std::size_t> shape, bool diagonals) {
  if (shape.empty() || shape.size() > 3) throw Error("a grid has one to three axes");
  if (diagonals && shape.size() == 1) throw Error("a grid of one axis has no diagonal neighbours");
  double cells = 1;
  for (const std::size_t size : shape) cells *= static_cast<double>(size);
  if (cells < 1 || cells > kMaxGridCells) {
    throw Error("a grid must have from 1 to " + std::to_string(kMaxGridCells) + " cells");
  }
  return {shape, diagonals};
}

// The number of unaries that a cell has: 1, or one for each class. Also checks `known` and `pairwise`.
template <class Value>
std::size_t checked_terms(const Grid<Value>& grid, const Lattice& lattice) {
  const std::size_t terms = grid.unary.size() / lattice.cells();
  if (terms == 0 || terms * lattice.cells() != grid.unary.size())
    throw Error("each of the " + std::to_string(lattice.cells()) +
                " cells needs one unary, or one for every class");
  if (terms > 1) validate_class_count(terms);
  if (!grid.known.empty()) require_one_each(lattice.cells(), grid.known.size(), "entries for known labels");
  validate_classes(grid.known, std::max<std::size_t>(terms, 2), kUnknown, "known label");
  validate_metric<Value>({grid.pairwise, static_cast<int>(terms)});
  return terms;
}

// The weights of each direction, as capacities with no flows yet.
template <class Value>
std::vector<detail::GridDirection<Value>> directions_of(const Grid<Value>& grid, const Lattice& lattice) {
  if (grid.weights.size() != 1 && grid.weights.size() != lattice.directions()) {
    throw Error("the grid has " + std::to_string(lattice.directions()) + " directions, but weights for " +
                std::to_string(grid.weights.size()));
  }
  std::vector<detail::GridDirection<Value>> directions;
  for (unsigned direction = 0; direction < lattice.directions(); ++direction) {
    const std::span<const Value> weights = grid.weights[direction % grid.weights.size()];
    if (weights.size() != 1) require_one_each(lattice.cells(), weights.size(), "weights in one direction");
    directions.push_back({weights.data(), nullptr, weights.size() == 1 ? 0 : -1});
  }
  return directions;
}

template <class Value>
inline constexpr Value kLargestWeight = std::min<double>(kLargestTerm, std::numeric_limits<Value>::max());

// Checks the edges that lead from the cells in [first, end).
template <class Value>
void validate_weights(std::span<const detail::GridDirection<Value>> directions, const Lattice& lattice,
                      int first, int end) {
  const auto is_bad = [](Value weight) {
    return static_cast<int>(!(weight >= 0)) | static_cast<int>(weight > kLargestWeight<Value>);
  };
  lattice.for_each_run(first, end, [&](unsigned direction, int run_first, int run_end) {
    if (run_first >= run_end) return;
    const detail::GridDirection<Value>& edges = directions[direction];
    const std::span weights(edges.capacities + (run_first & edges.mask),
                            edges.mask == 0 ? 1 : run_end - run_first);
    int faults = 0;
    for (const Value weight : weights) faults |= is_bad(weight);
    if (faults == 0) return;
    const auto cell = run_first + (std::find_if(weights.begin(), weights.end(), is_bad) - weights.begin());
    throw Error("cell " + std::to_string(cell) + " needs a weight from 0 to 1e100 in direction " +
                std::to_string(direction));
  });
}

}  // namespace arcut
