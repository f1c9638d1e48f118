#include "flow/grid/grid_flow.hpp"

#include <vector>

#include "flow/ibfs/roots.hpp"

namespace arcut {
namespace {

using detail::GridNode;

// A smaller slab saves less than its seam costs.
constexpr int kLeastSlabCells = 1 << 16;
constexpr int kLeastSlabSeams = 32;
constexpr int kMostSlabs = 16;
constexpr int kLeastSampleCells = 2048;
constexpr int kCellsPerGatheredRoot = 200;

// Opens the edges that lead forwards from a run of cells, and gathers along them if asked.
template <bool kGathers, class Graph>
void open_edges(const Graph& view, unsigned direction, int first, int end) {
  using Amount = typename Graph::Amount;
  using Bits = typename Graph::Bits;
  const Graph graph = view;  // a copy, which no store can change
  const auto edges = graph.directions[direction];
  const int offset = graph.offsets[2 * direction];
  for (int cell = first; cell < end; ++cell) {
    const Amount capacity = edges.capacity(cell);
    Amount flow = edges.flows[cell];
    if constexpr (kGathers) {
      detail::Excess<Amount>& own = graph.excess(cell);
      detail::Excess<Amount>& next = graph.excess(cell + offset);
      const auto amount = detail::handed_on<Amount>(own.value, next.value, capacity - flow, capacity + flow);
      own.add(-amount);
      next.add(amount);
      flow = detail::without_residue(flow + amount, std::abs(amount));
      edges.flows[cell] = flow;
    }
    const auto forward = static_cast<Bits>(!detail::is_residue(capacity - flow, capacity));
    const auto backward = static_cast<Bits>(!detail::is_residue(capacity + flow, capacity));
    graph.open(cell) |= (forward | backward << detail::kSink) << (4 * direction);
    graph.open(cell + offset) |= (backward | forward << detail::kSink) << (4 * direction + 2);
  }
}

}  // namespace

template <class Capacity>
template <unsigned kDirections>
class GridFlow<Capacity>::SolverFor : public Solver {
 public:
  explicit SolverFor(GridFlow& flow) : lattice_(flow.lattice_) {
    whole_.graph = {lattice_.cells(), &flow.node(0), flow.excesses_.data(), flow.wide_open_.data()};
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      whole_.graph.offsets[2 * direction] = lattice_.offset(direction);
      whole_.graph.offsets[2 * direction + 1] = -lattice_.offset(direction);
    }
  }

  void solve(std::span<const Direction> directions, const Load& load, const ParallelFor& parallel) override {
    std::copy(directions.begin(), directions.end(), whole_.graph.directions.begin());
    const int cells = lattice_.cells();
    const int slabs =
        std::min({cells / kLeastSlabCells, cells / lattice_.reach() / kLeastSlabSeams, kMostSlabs}) / 2 * 2;
    if (parallel && slabs > 1 && has_many_roots(slabs, load)) {
      solve_in_slabs(slabs, load, parallel);
    } else {
      start_part(whole_, 0, cells, load);
      whole_.grow_trees(whole_.whole());
    }
  }

  void solve_again(std::span<const int> changed) override {
    whole_.apply_changes(changed);
    whole_.grow_trees(whole_.whole());
  }

  bool solve_near(std::span<const Direction> directions, detail::Part seeds,
                  const detail::LoadAround& load_around) override {
    std::copy(directions.begin(), directions.end(), whole_.graph.directions.begin());
    return whole_.grow_near(seeds, load_around);
  }

 private:
  using Ibfs = detail::Ibfs<detail::GridArcs<Capacity, kDirections>>;

  void load_part(int first, int end, const Load& load) const {
    std::fill(whole_.graph.nodes + first, whole_.graph.nodes + end, detail::kLoneNode);
    if constexpr (kDirections > detail::kMostNarrowDirections)
      std::fill_n(&whole_.graph.open(first), end - first, 0);
    load(first, end);
  }

  // Its edges to other cells stay closed.
  void start_part(Ibfs& ibfs, int first, int end, const Load& load) const {
    load_part(first, end, load);
    lattice_.for_each_run(first, end, [&](unsigned direction, int run_first, int run_end) {
      open_edges<true>(ibfs.graph, direction, run_first, std::min(run_end, end - lattice_.offset(direction)));
    });
    ibfs.make_roots({end - first, first});
  }

  // Where the flow travels far, most of what a slab sent alone would have to be sent back. That is so if few
  // cells have an excess, as with strokes, or if gathering leaves hardly any, as under heavy weights. A thin
  // band in the middle of each slab is the sample. The excess gathers in the cells just past it.
  bool has_many_roots(int slabs, const Load& load) {
    const int band = std::max(2 * lattice_.reach(), kLeastSampleCells);
    const int slab_cells = lattice_.cells() / slabs;
    const auto roots_from = [&](int first) {
      const auto* const excesses = &whole_.graph.excess(first);
      return std::count_if(excesses, excesses + band, [](const auto& excess) { return excess.value != 0; });
    };
    std::int64_t loaded = 0;
    std::int64_t gathered = 0;
    for (int slab = 0; slab < slabs; ++slab) {
      const int first = slab * slab_cells + slab_cells / 2;
      load(first, first + band);
      loaded += roots_from(first);
      start_part(whole_, first, first + band + lattice_.reach(), load);
      gathered += roots_from(first);
    }
    return std::min(detail::kNodesPerRoot * loaded, kCellsPerGatheredRoot * gathered) / slabs >= band;
  }

  // A seam of free cells lies before each slab but the first, so that no solver reads what another writes.
  void solve_in_slabs(int slabs, const Load& load, const ParallelFor& parallel) {
    const int reach = lattice_.reach();
    const auto seam = [&](std::size_t slab) { return static_cast<int>(slab * lattice_.cells() / slabs); };
    for (int slab = 1; slab < slabs; ++slab) load_part(seam(slab), seam(slab) + reach, load);
    std::vector<Ibfs> parts(slabs);
    parallel(slabs, [&](std::size_t slab) {
      const int first = slab == 0 ? 0 : seam(slab) + reach;
      const int end = seam(slab + 1);
      Ibfs part;  // on this thread's stack, where it shares no cache line
      part.graph = whole_.graph;
      start_part(part, first, end, load);
      part.grow_trees({end - first, first});
      part.flatten(first, end);
      parts[slab] = std::move(part);
    });
    whole_.clear_trees();
    for (const Ibfs& part : parts) whole_.take_frontiers(part);
    for (int slab = 1; slab < slabs; ++slab) close_seam(seam(slab), seam(slab) + reach);
    whole_.grow_trees(whole_.whole());
  }

  void close_seam(int first, int end) {
    const int reach = lattice_.reach();
    lattice_.for_each_run(first - reach, end, [&](unsigned direction, int run_first, int run_end) {
      open_edges<false>(whole_.graph, direction, std::max(run_first, first - lattice_.offset(direction)),
                        run_end);
    });
    for (int cell = first; cell < end; ++cell) {
      const Amount excess = whole_.graph.excess(cell).value;
      if (excess != 0)
        whole_.graph.label(cell) = detail::tree_bit(excess > 0 ? detail::kSource : detail::kSink);
    }
    for (int cell = first - reach; cell < end + reach; ++cell) whole_.reopen(cell);
  }

  Lattice lattice_;
  Ibfs whole_;
};

template <class Capacity>
GridFlow<Capacity>::GridFlow(const Lattice& lattice) : lattice_(lattice), reach_(lattice.reach()) {
  nodes_.resize(lattice.cells() + std::size_t{2} * lattice.reach());
  std::fill_n(nodes_.begin(), lattice.reach(), detail::kLoneNode);
  std::fill_n(nodes_.end() - lattice.reach(), lattice.reach(), detail::kLoneNode);
  excesses_.resize(lattice.cells());
  if (lattice.directions() <= 2) {
    solver_ = std::make_unique<SolverFor<2>>(*this);
  } else if (lattice.directions() == 3) {
    solver_ = std::make_unique<SolverFor<3>>(*this);
  } else if (lattice.directions() == 4) {
    solver_ = std::make_unique<SolverFor<4>>(*this);
  } else {
    wide_open_.resize(lattice.cells());
    solver_ = std::make_unique<SolverFor<13>>(*this);
  }
}

template <class Capacity>
void GridFlow<Capacity>::write_sides(std::span<std::int8_t> sides) const {
  const GridNode* const first = &node(0);
  std::transform(first, first + sides.size(), sides.begin(),
                 [](GridNode node) { return node.label < detail::kFree; });
}

template class GridFlow<std::int32_t>;
template class GridFlow<double>;

}  // namespace arcut
