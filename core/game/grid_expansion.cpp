// Alpha-expansion on a grid.
#include <bit>

#include "game/expansion.hpp"
#include "game/grid_checks.hpp"
#include "game/infinite_unaries.hpp"

namespace arcut {
namespace {

// Edge d × cells + c leads from cell c in direction d. Expansion describes the members.
template <class Weight>
class GridLayout : public GridFlow<Weight> {
 public:
  using Value = Weight;
  using Amount = typename GridFlow<Weight>::Amount;
  using Directions = std::vector<detail::GridDirection<Value>>;

  struct Arc {
    std::size_t edge;
    int head;
    Value weight;
    int sign;
    unsigned index;  // as in GridNode
  };

  GridLayout(const Lattice& lattice, Directions weights)
      : GridFlow<Value>(lattice),
        lattice_(lattice),
        weights_(std::move(weights)),
        move_(weights_.size()),
        arcs_(lattice.cells()) {
    for (unsigned direction = 0; direction < lattice.directions(); ++direction)
      offsets_.push_back(lattice.offset(direction));
    lattice.for_each_run(0, lattice.cells(), [&](unsigned direction, int first, int end) {
      const int offset = offsets_[direction];
      for (int cell = first; cell < end; ++cell) arcs_[cell] |= 1U << (2 * direction);
      for (int cell = first; cell < end; ++cell) arcs_[cell + offset] |= 2U << (2 * direction);
    });
  }

  detail::DistanceLabel& label(int cell) const { return this->node(cell).label; }
  void unload(int cell) const { this->node(cell) = detail::kLoneNode; }
  std::size_t edges() const { return first_edge(lattice_.directions()); }

  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    lattice_.for_each_run(0, lattice_.cells(), [&](unsigned direction, int first, int end) {
      const detail::GridDirection<Value> weights = weights_[direction];
      const std::size_t edge = first_edge(direction);
      const int offset = lattice_.offset(direction);
      for (int cell = first; cell < end; ++cell)
        visit(edge + cell, cell, cell + offset, weights.capacity(cell));
    });
  }

  template <class Visit>
  void for_each_arc(int cell, const Visit& visit) const {
    for (unsigned arcs = arcs_[cell]; arcs != 0; arcs &= arcs - 1) {
      const unsigned index = std::countr_zero(arcs);
      const int sign = 1 - 2 * static_cast<int>(index & 1U);
      const int head = cell + sign * offsets_[index / 2];
      const int owner = std::min(cell, head);
      visit(Arc{first_edge(index / 2) + owner, head, weights_[index / 2].capacity(owner), sign, index});
    }
  }

  template <class Weigh>
  void load_arcs(int cell, const Weigh& weigh) {
    std::uint64_t open = 0;
    for_each_arc(cell, [&](Arc arc) {
      const auto [capacity, outflow] = static_cast<std::pair<Amount, Amount>>(weigh(arc));
      const std::uint64_t outwards = !detail::is_residue(capacity - outflow, capacity);
      const std::uint64_t inwards = !detail::is_residue(capacity + outflow, capacity);
      open |= (outwards | inwards << detail::kSink) << (2 * arc.index);
    });
    this->set_open(cell, open);
  }

  void cut(const WorkList<Value>& capacities, WorkList<Value>& flows) {
    this->solver().solve(directions_with(capacities, flows), [](int, int) {}, {});
  }

  bool cut_near(const WorkList<Value>& capacities, WorkList<Value>& flows, detail::Part seeds,
                const detail::LoadAround& load_around) {
    return this->solver().solve_near(directions_with(capacities, flows), seeds, load_around);
  }

 private:
  std::size_t first_edge(unsigned direction) const { return arcs_.size() * direction; }

  const Directions& directions_with(const WorkList<Value>& capacities, WorkList<Value>& flows) {
    for (unsigned direction = 0; direction < move_.size(); ++direction)
      move_[direction] = {&capacities[first_edge(direction)], &flows[first_edge(direction)], -1};
    return move_;
  }

  Lattice lattice_;
  Directions weights_;
  Directions move_;
  std::vector<unsigned> arcs_;  // a bit for each arc that a cell has
  std::vector<int> offsets_;
};

// All but the unaries have been checked.
template <class Value>
ClassLabelling expand(const Grid<Value>& grid, ExpansionOptions options, std::span<const int> start) {
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  const auto classes = static_cast<int>(grid.unary.size() / lattice.cells());
  if constexpr (std::is_floating_point_v<Value>) {
    for (std::size_t k = 0; k < grid.unary.size(); ++k) {
      if (!is_term(grid.unary[k])) refuse_unary(k / classes);
    }
  }
  GridLayout<Value> layout(lattice, directions_of(grid, lattice));
  Expansion<GridLayout<Value>> expansion;
  expansion.start(layout, grid.unary, {grid.pairwise, classes}, grid.known, start, options);
  while (!expansion.done()) expansion.step();
  return expansion.labels();
}

template <class Value>
double largest_weight(const Grid<Value>& grid) {
  Value largest = 0;
  for (const std::span<const Value> weights : grid.weights) {
    for (const Value weight : weights) largest = std::max(largest, weight);
  }
  return largest;
}

}  // namespace

template <class Value>
ClassLabelling best_classes(const Grid<Value>& grid, ExpansionOptions options, std::span<const int> start) {
  options.validate();
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  const std::size_t classes = checked_terms(grid, lattice);
  validate_class_count(classes);
  if (!start.empty()) require_one_each(lattice.cells(), start.size(), "labels to start from");
  validate_classes(start, classes, 0, "first label");
  validate_weights<Value>(directions_of(grid, lattice), lattice, 0, lattice.cells());
  const double distance = Distances<Value>{grid.pairwise}.largest();
  const double dearest_edge = largest_weight(grid) * distance;

  // A move adds the costs of two edges, and in whole numbers that sum must fit 32 bits.
  const bool fits = 2 * std::max(dearest_edge, distance) <= kLargestWeight<Value>;
  if (std::is_integral_v<Value> ? fits : !has_infinity(grid.unary)) return expand(grid, options, start);
  std::vector<double> unary(grid.unary.begin(), grid.unary.end());
  bound_infinities(unary, classes, 2 * dearest_edge * lattice.directions());
  std::vector<std::vector<double>> weights;
  for (const std::span<const Value> given : grid.weights) weights.emplace_back(given.begin(), given.end());
  const std::vector<double> pairwise(grid.pairwise.begin(), grid.pairwise.end());
  return expand<double>(
      {grid.shape, unary, {weights.begin(), weights.end()}, grid.diagonals, grid.known, pairwise}, options,
      start);
}

template ClassLabelling best_classes(const Grid<std::int32_t>&, ExpansionOptions, std::span<const int>);
template ClassLabelling best_classes(const Grid<double>&, ExpansionOptions, std::span<const int>);

}  // namespace arcut
