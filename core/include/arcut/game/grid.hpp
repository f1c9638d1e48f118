// Best labellings of pictures and volumes, from arrays. They are those of the Game or PottsGame that has a
// node for each cell and an edge between neighbours, found without listing the edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arcut/game/potts.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

// A view of the caller's arrays. Value is std::int32_t, which is exact and faster, or double.
template <class Value>
struct Grid {
  std::vector<std::size_t> shape;  // one to three sizes; the last axis varies fastest

  // Each cell's unary for label 1 or, for k classes, k unaries a cell. An infinite one forces or forbids a
  // class.
  std::span<const Value> unary;

  // One entry for all directions, or one for each. An entry is one number, or one a cell for the edge to its
  // neighbour that way. Edges that leave the grid are ignored.
  //
  // The directions are the axes in order, and then any diagonals. A picture's are down-right and down-left. A
  // volume's are the steps (0, 1, 1), (0, 1, −1), (1, 0, 1), (1, 0, −1), (1, 1, 0), (1, −1, 0), (1, 1, 1),
  // (1, 1, −1), (1, −1, 1) and (1, −1, −1).
  std::vector<std::span<const Value>> weights;

  // Joins a pixel to 8 neighbours, and a voxel to 26.
  bool diagonals = false;

  // Empty, or for each cell a label that it must take, or kUnknown.
  std::span<const int> known;

  // Empty, or k × k distances between the classes, as in PottsGame.
  std::span<const Value> pairwise;
};

// One minimum cut of a grid with one unary a cell, which can be repeated as the unaries change. The grid's
// weights must outlive it. Bad arguments throw Error.
template <class Value>
class GridCut {
 public:
  // Makes the first cut. Given `parallel`, a large grid is cut in slabs first.
  explicit GridCut(const Grid<Value>& grid, const ParallelFor& parallel = {});

  // Adds to a cell's unary, which counts from the next solve. An infinite amount fixes the cell's label,
  // whatever it was given before. A grid of whole numbers refuses a fraction.
  void add_evidence(std::size_t cell, double evidence);

  // The same for a stroke, with one number for all its cells or one for each. If it throws, nothing was
  // added.
  void add_evidence(std::span<const int> cells, std::span<const double> evidence);

  // Continues from the last flow, in a time that follows the change and not the size of the grid.
  void solve();

  // The smallest labelling that maximises Ψ.
  Labelling labels() const;

 private:
  struct State;
  Hidden<State> state_;
};

// The smallest labelling that maximises Ψ in a grid with one unary a cell. It costs one maximum flow.
template <class Value>
Labelling best_labelling(const Grid<Value>& grid, const ParallelFor& parallel = {}) {
  return GridCut<Value>(grid, parallel).labels();
}

// What alpha-expansion ends on in a grid with k unaries a cell, from the labels `start` if any. Each sweep
// costs k maximum flows, on the cells near those that could change.
template <class Value>
ClassLabelling best_classes(const Grid<Value>& grid, ExpansionOptions options = {},
                            std::span<const int> start = {});

// Ψ of a labelling, for two classes or for many.
template <class Value>
double potential(const Grid<Value>& grid, std::span<const int> labels);

}  // namespace arcut
