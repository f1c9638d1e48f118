// Minimum cuts on a grid whose edges have the same capacity both ways. Ties go as in MaxFlow.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "arcut/flow/detail/ibfs.hpp"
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
  // on a cell again.
  using Load = std::function<void(int first, int end)>;

  // The search is compiled once for each number of directions, behind this interface.
  struct Solver {
    virtual ~Solver() = default;

    // With `parallel`, slabs of the grid are loaded and solved apart, and then as one (Liu and Sun, CVPR
    // 2010). The capacities and flows stay the caller's.
    virtual void solve(std::span<const Direction> directions, const Load& load,
                       const ParallelFor& parallel) = 0;

    // Continues from the last flow and search trees, after these cells' excesses have changed.
    virtual void solve_again(std::span<const int> changed) = 0;

    // Solves a grid of which only the seeds are loaded, as Ibfs::grow_near does. To load a cell is to set its
    // excess and its open arcs.
    virtual bool solve_near(std::span<const Direction> directions, detail::Part seeds,
                            const detail::LoadAround& load_around) = 0;
  };

  explicit GridFlow(const Lattice& lattice);
  GridFlow(const GridFlow&) = delete;
  GridFlow& operator=(const GridFlow&) = delete;

  Solver& solver() { return *solver_; }
  detail::Excess<Amount>& excess(int cell) const { return excesses_[cell]; }
  void set_open(int cell, std::uint64_t bits) const {
    node(cell).open = static_cast<std::uint16_t>(bits);
    if (!wide_open_.empty()) wide_open_[cell] = bits;
  }

  detail::GridNode& node(int cell) const { return nodes_[reach_ + cell]; }
  void write_sides(std::span<std::int8_t> sides) const;  // 1 for each cell on the source's side

 private:
  template <unsigned kDirections>
  class SolverFor;

  Lattice lattice_;
  int reach_;
  WorkList<detail::GridNode> nodes_;
  WorkList<std::uint64_t> wide_open_;
  WorkList<detail::Excess<Amount>> excesses_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace arcut
