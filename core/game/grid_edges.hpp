// A grid as a list of edges, which is how learning sees it.
#pragma once

#include "game/grid_checks.hpp"

namespace arcut {

// Calls visit(direction, cell, neighbour) for each edge. This is the usual order of a grid's edges.
template <class Visit>
void for_each_grid_edge(const Lattice& lattice, const Visit& visit) {
  lattice.for_each_run(0, lattice.cells(), [&](unsigned direction, int first, int end) {
    const int offset = lattice.offset(direction);
    for (int cell = first; cell < end; ++cell) visit(direction, cell, cell + offset);
  });
}

// The weights as Grid takes them, kept in `store`. Throws Error unless these are the grid's edges in order.
inline std::vector<std::span<const double>> weights_by_direction(std::span<const std::size_t> shape,
                                                                 std::span<const Edge> edges,
                                                                 std::vector<double>& store) {
  const Lattice lattice = lattice_of(shape, /*diagonals=*/false);
  const std::size_t cells = lattice.cells();
  store.resize(lattice.directions() * cells);
  std::size_t id = 0;
  bool fits = true;
  for_each_grid_edge(lattice, [&](unsigned direction, int cell, int neighbour) {
    fits = fits && id < edges.size() && edges[id].a == cell && edges[id].b == neighbour;
    if (fits) store[direction * cells + cell] = edges[id++].weight;
  });
  if (!fits || id != edges.size()) throw Error("an example has a shape, but not the edges of that grid");
  std::vector<std::span<const double>> weights;
  for (std::size_t first = 0; first < store.size(); first += cells)
    weights.emplace_back(&store[first], cells);
  return weights;
}

}  // namespace arcut
