// Best labellings of pictures and volumes, from arrays. They are those of the Game or PottsGame that has a
// node for each cell and an edge between neighbours, found without listing the edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "arcut/game/potts.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

// A view of the caller's arrays. Value is std::int32_t, which is exact and faster, or double.
template <class Value>
struct Grid {
  std::vector<std::size_t> shape;  // one to three sizes; the last axis varies fastest

  // Each cell's evidence for label 1, which may be infinite; or, for k classes, k finite numbers a cell.
  std::span<const Value> unary;

  // One entry for all directions, or one for each: the axes in order, then down-right and down-left. An entry
  // is one number, or one a cell for the edge to its neighbour that way. Edges that leave the grid are
  // ignored.
  std::vector<std::span<const Value>> weights;

  bool diagonals = false;  // joins a picture's pixel to eight neighbours
};

// One minimum cut, which can be repeated as evidence is added. The grid's weights must outlive it. Bad
// arguments throw Error.
template <class Value>
class GridCut {
 public:
  // Given `parallel`, a large grid is cut in slabs first.
  explicit GridCut(const Grid<Value>& grid, const ParallelFor& parallel = {});
  GridCut(GridCut&&) noexcept;
  GridCut& operator=(GridCut&&) noexcept;
  ~GridCut();

  // Counts from the next solve, which continues from the last flow.
  void add_evidence(std::size_t cell, Value evidence);
  void solve();

  // The smallest labelling that maximises Ψ.
  Labelling labels() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

template <class Value>
Labelling best_labelling(const Grid<Value>& grid, const ParallelFor& parallel = {}) {
  return GridCut<Value>(grid, parallel).labels();
}

// What alpha-expansion ends on, from the labels `start` if any. Evidence of -infinity forbids a class.
template <class Value>
ClassLabelling best_classes(const Grid<Value>& grid, ExpansionOptions options = {},
                            std::span<const int> start = {});

}  // namespace arcut
