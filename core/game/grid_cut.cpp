#include <cmath>

#include "game/grid_checks.hpp"

namespace arcut {
namespace {

template <class Value>
constexpr Value kLargestWeight = kLargestTerm;

template <>
constexpr std::int32_t kLargestWeight<std::int32_t> = std::numeric_limits<std::int32_t>::max();

[[noreturn]] void refuse_evidence(std::size_t cell) {
  throw Error("the evidence of cell " + std::to_string(cell) + " is not a number");
}

}  // namespace

template <class Value>
struct GridCut<Value>::State {
  using Amount = typename GridFlow<Value>::Amount;

  State(const Grid<Value>& grid, const Lattice& lattice, const ParallelFor& parallel)
      : cells(lattice.cells()), flow(lattice) {
    auto directions = directions_of(grid, lattice);
    flows.resize(directions.size() * cells);
    for (std::size_t k = 0; k < directions.size(); ++k) directions[k].flows = &flows[k * cells];
    const auto load = [&](int first, int end) {
      validate_weights<Value>(directions, lattice, first, end, kLargestWeight<Value>, "1e100");
      for (const auto& direction : directions) std::fill(direction.flows + first, direction.flows + end, 0);
      for (int cell = first; cell < end; ++cell) {
        if (std::isnan(grid.unary[cell])) refuse_evidence(cell);
        flow.excess(cell) = detail::Excess<Amount>(grid.unary[cell]);
      }
    };
    flow.solve(directions, load, parallel);
  }

  int cells;
  GridFlow<Value> flow;
  WorkList<Value> flows;
  std::vector<int> changed;
};

template <class Value>
GridCut<Value>::GridCut(const Grid<Value>& grid, const ParallelFor& parallel) {
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  require_one_each(lattice.cells(), grid.unary.size(), "unary terms");
  state_ = std::make_unique<State>(grid, lattice, parallel);
}

template <class Value>
GridCut<Value>::GridCut(GridCut&&) noexcept = default;
template <class Value>
GridCut<Value>& GridCut<Value>::operator=(GridCut&&) noexcept = default;
template <class Value>
GridCut<Value>::~GridCut() = default;

template <class Value>
void GridCut<Value>::add_evidence(std::size_t cell, Value evidence) {
  if (cell >= static_cast<std::size_t>(state_->cells)) {
    throw Error("cell " + std::to_string(cell) + " is not among the " + std::to_string(state_->cells) +
                " cells");
  }
  auto& excess = state_->flow.excess(static_cast<int>(cell));
  if (std::isnan(excess.value + evidence)) refuse_evidence(cell);
  excess.add(evidence);
  state_->changed.push_back(static_cast<int>(cell));
}

template <class Value>
void GridCut<Value>::solve() {
  state_->flow.solve_again(state_->changed);
  state_->changed.clear();
}

template <class Value>
Labelling GridCut<Value>::labels() const {
  Labelling labels(state_->cells);
  state_->flow.write_sides(labels);
  return labels;
}

template class GridCut<std::int32_t>;
template class GridCut<double>;

}  // namespace arcut
