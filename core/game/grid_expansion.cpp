// Alpha-expansion on a grid.
#include "game/expansion.hpp"
#include "game/grid_checks.hpp"
#include "game/infinite_evidence.hpp"
#include "game/open_game.hpp"
#include "game/settling.hpp"

namespace arcut {
namespace {

// A move adds two weights, and their sum must fit 32 bits.
constexpr std::int32_t kLargestWholeWeight = (1 << 30) - 1;

// Edge d × cells + c leads from cell c in direction d.
template <class Weight>
class GridLayout : public GridFlow<Weight> {
 public:
  using Value = Weight;
  using Directions = std::vector<detail::GridDirection<Value>>;

  GridLayout(const Lattice& lattice, Directions weights)
      : GridFlow<Value>(lattice), lattice_(lattice), weights_(std::move(weights)) {}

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

  void cut(const WorkList<Value>& capacities, WorkList<Value>& flows) {
    Directions move;
    for (unsigned direction = 0; direction < lattice_.directions(); ++direction) {
      move.push_back({&capacities[first_edge(direction)], &flows[first_edge(direction)], -1});
    }
    this->solve(move, [](int, int) {});
  }

 private:
  std::size_t first_edge(unsigned direction) const {
    return static_cast<std::size_t>(lattice_.cells()) * direction;
  }

  Lattice lattice_;
  Directions weights_;
};

template <class Value>
ClassLabelling expand(const Grid<Value>& grid, ExpansionOptions options, std::span<const int> start) {
  options.validate();
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  const std::size_t classes = grid.unary.size() / lattice.cells();
  if (classes * lattice.cells() != grid.unary.size()) throw Error("each cell needs evidence for every class");
  validate_class_count(classes);
  if (!start.empty()) require_one_each(lattice.cells(), start.size(), "labels to start from");
  validate_classes(start, classes, 0, "first label");
  auto weights = directions_of(grid, lattice);
  if constexpr (std::is_integral_v<Value>) {
    validate_weights<Value>(weights, lattice, 0, lattice.cells(), kLargestWholeWeight, "1e100");
  } else {
    validate_weights<Value>(weights, lattice, 0, lattice.cells(), kLargestTerm, "1e100");
    for (std::size_t k = 0; k < grid.unary.size(); ++k) {
      if (!is_term(grid.unary[k])) refuse_unary(k / classes);
    }
  }
  GridLayout<Value> layout(lattice, std::move(weights));
  Settling<GridLayout<Value>> settling;
  if (options.settle) {
    settling.run(layout, grid.unary, static_cast<int>(classes), {});
    if (start.empty()) start = settling.labels();
    ClassLabelling labels = settling.settled();
    // A list of edges takes about twice the time a node.
    if (2 * std::count(labels.begin(), labels.end(), kUnknown) < lattice.cells()) {
      OpenGame open;
      open.assign(layout, grid.unary, classes, labels);
      options.settle = false;
      open.write_labels(AlphaExpansion().solve(open.game, options, open.own_labels(start)), labels);
      return labels;
    }
  }
  Expansion<GridLayout<Value>> expansion;
  expansion.start(layout, grid.unary, static_cast<int>(classes), start, options.max_sweeps);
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
  if constexpr (std::is_integral_v<Value>) {
    if (largest_weight(grid) <= kLargestWholeWeight) return expand(grid, options, start);
    const std::vector<double> unary(grid.unary.begin(), grid.unary.end());
    std::vector<std::vector<double>> weights;
    for (const std::span<const Value> whole : grid.weights) weights.emplace_back(whole.begin(), whole.end());
    return expand<double>({grid.shape, unary, {weights.begin(), weights.end()}, grid.diagonals}, options,
                          start);
  } else {
    if (!has_infinity(grid.unary)) return expand(grid, options, start);
    const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
    std::vector<double> unary(grid.unary.begin(), grid.unary.end());
    bound_evidence(unary, unary.size() / lattice.cells(), 2 * largest_weight(grid) * lattice.directions());
    return expand<double>({grid.shape, unary, grid.weights, grid.diagonals}, options, start);
  }
}

template ClassLabelling best_classes(const Grid<std::int32_t>&, ExpansionOptions, std::span<const int>);
template ClassLabelling best_classes(const Grid<double>&, ExpansionOptions, std::span<const int>);

}  // namespace arcut
