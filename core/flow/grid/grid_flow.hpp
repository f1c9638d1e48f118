// Minimum cuts on a grid whose edges have the same capacity both ways. Ties go as in MaxFlow.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "arcut/flow/work_list.hpp"
#include "arcut/parallel.hpp"
#include "flow/grid/grid_arcs.hpp"
#include "flow/grid/lattice.hpp"

namespace arcut {

// Capacity is std::int32_t or double.
template <class Capacity>
class GridFlow {
 public:
  using Amount = detail::AmountOf<Capacity>;
  using Direction = detail::GridDirection<Capacity>;

  // Sets the excesses of the cells from `first` to `end`, and feasible flows on their edges. It may be called
  // twice on a cell.
  using Load = std::function<void(int first, int end)>;

  explicit GridFlow(const Lattice& lattice);
  GridFlow(const GridFlow&) = delete;
  GridFlow& operator=(const GridFlow&) = delete;
  ~GridFlow();

  detail::Excess<Amount>& excess(int cell) const { return excesses_[cell]; }

  // With `parallel`, slabs of the grid are loaded and solved apart, and then as one (Liu and Sun, CVPR 2010).
  // The capacities and flows stay the caller's.
  void solve(std::span<const Direction> directions, const Load& load, const ParallelFor& parallel = {});

  // Continues from the last flow and search trees, after these cells' excesses have changed.
  void solve_again(std::span<const int> changed);

  bool on_source_side(int cell) const { return nodes_[lattice_.reach() + cell].label < detail::kFree; }
  void write_sides(std::span<std::int8_t> sides) const;  // the same of every cell

 private:
  class Solver;
  template <unsigned kDirections>
  class SolverFor;

  Lattice lattice_;
  WorkList<detail::GridNode> nodes_;
  WorkList<detail::Excess<Amount>> excesses_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace arcut
