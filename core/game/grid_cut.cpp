// Cutting a grid of two classes, and the potential of any grid's labelling.
#include <cmath>
#include <utility>

#include "game/grid_edges.hpp"

namespace arcut {
namespace {

void require_number(double unary, std::size_t cell) {
  if (std::isnan(unary)) throw Error("the unary of cell " + std::to_string(cell) + " is not a number");
}

template <class Value>
Lattice checked_lattice(const Grid<Value>& grid) {
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  require_one_each(lattice.cells(), grid.unary.size(), "unary terms");
  checked_terms(grid, lattice);
  return lattice;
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
      validate_weights<Value>(directions, lattice, first, end);
      for (const auto& direction : directions) std::fill(direction.flows + first, direction.flows + end, 0);
      for (int cell = first; cell < end; ++cell) {
        require_number(grid.unary[cell], cell);
        flow.excess(cell) = detail::Excess<Amount>(grid.unary[cell]);
      }
      for (int cell = first; cell < end && !grid.known.empty(); ++cell) {
        if (grid.known[cell] != kUnknown) fix(cell, grid.known[cell] == 1);
      }
    };
    flow.solver().solve(directions, load, parallel);
  }

  void fix(int cell, bool is_one) const {
    flow.excess(cell) = detail::Excess(is_one ? detail::kCertain<Amount> : -detail::kCertain<Amount>);
  }

  template <class Index>
  void check(Index cell, double evidence) const {
    if (cell < 0 || std::cmp_greater_equal(cell, cells))
      throw Error("cell " + std::to_string(cell) + " is not among the " + std::to_string(cells) + " cells");
    require_number(evidence, cell);
    if (std::is_floating_point_v<Value> || std::isinf(evidence)) return;
    if (evidence != std::trunc(evidence) || std::abs(evidence) > kLargestWeight<Value>)
      throw Error("a grid of whole numbers takes evidence that is a whole number of 32 bits, or infinite");
  }

  void add(int cell, double evidence) {
    std::isinf(evidence) ? fix(cell, evidence > 0) : flow.excess(cell).add(static_cast<Value>(evidence));
    changed.push_back(cell);
  }

  int cells;
  GridFlow<Value> flow;
  WorkList<Value> flows;
  std::vector<int> changed;
};

template <class Value>
GridCut<Value>::GridCut(const Grid<Value>& grid, const ParallelFor& parallel)
    : state_(make_hidden<State>(grid, checked_lattice(grid), parallel)) {}

template <class Value>
void GridCut<Value>::add_evidence(std::size_t cell, double evidence) {
  state_->check(cell, evidence);
  state_->add(static_cast<int>(cell), evidence);
}

template <class Value>
void GridCut<Value>::add_evidence(std::span<const int> cells, std::span<const double> evidence) {
  if (evidence.size() != 1 && evidence.size() != cells.size())
    throw Error("evidence must be one number, or one for each of the " + std::to_string(cells.size()) +
                " cells");
  const std::size_t stride = evidence.size() == 1 ? 0 : 1;
  for (std::size_t k = 0; k < cells.size(); ++k) state_->check(cells[k], evidence[k * stride]);
  for (std::size_t k = 0; k < cells.size(); ++k) state_->add(cells[k], evidence[k * stride]);
}

template <class Value>
void GridCut<Value>::solve() {
  state_->flow.solver().solve_again(state_->changed);
  state_->changed.clear();
}

template <class Value>
Labelling GridCut<Value>::labels() const {
  Labelling labels(state_->cells);
  state_->flow.write_sides(labels);
  return labels;
}

template <class Value>
double potential(const Grid<Value>& grid, std::span<const int> labels) {
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  const std::size_t terms = checked_terms(grid, lattice);
  require_one_each(lattice.cells(), labels.size(), "labels");
  validate_classes(labels, std::max<std::size_t>(terms, 2), 0, "label");
  const auto directions = directions_of(grid, lattice);
  validate_weights<Value>(directions, lattice, 0, lattice.cells());
  double sum = 0;
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    if (terms == 1 && labels[cell] == 0) continue;
    const double unary = terms == 1 ? grid.unary[cell] : grid.unary[cell * terms + labels[cell]];
    require_number(unary, cell);
    sum += unary;
  }
  const Distances<Value> distance{grid.pairwise, static_cast<int>(terms)};
  for_each_grid_edge(lattice, [&](unsigned direction, int cell, int neighbour) {
    const double weight = directions[direction].capacity(cell);
    sum -= weight * distance(labels[cell], labels[neighbour]);
  });
  return sum;
}

template double potential(const Grid<std::int32_t>&, std::span<const int>);
template double potential(const Grid<double>&, std::span<const int>);
template class GridCut<std::int32_t>;
template class GridCut<double>;

}  // namespace arcut
