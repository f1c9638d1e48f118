// Settling nodes before any flow, a reduction known as persistency. A node whose terminal outweighs all its
// edges is on that terminal's side of every minimum cut. Its edges become terminal capacities of its
// neighbours, which often settles them too.
#include "arcut/flow/detail/list_flow.hpp"
#include "flow/lists/listing.hpp"

namespace arcut::detail {
namespace {

// A sweep must promise to drop one edge in this many, or it costs more than the flow that it saves.
constexpr std::size_t kWorthwhile = 16;

constexpr double kRounding = 0x1p-30;  // of a margin's sums, which is taken off it so that no tie is settled

template <class Lanes>
Lanes swapped(Lanes lanes) {
  return Lanes{lanes[1], lanes[0]};
}

template <class Mask, class Lanes>
Lanes where(Mask mask, Lanes lanes) {
  return reinterpret_cast<Lanes>(mask & reinterpret_cast<Mask>(lanes));
}

}  // namespace

double ListFlow::cut() {
  ibfs_.conserves_flow = false;
  if (stage_ == Stage::kFlowing) stage_ = Stage::kCutting;
  if (stage_ != Stage::kBuilding) return solve(nullptr);
  const WorkList<ArcLists::Edge>& edges = ibfs_.graph.edges;
  const std::size_t settled = compute_margins();
  if (settled > terminals_.size() / kWorthwhile) {
    std::size_t before = 0;
    do {
      before = edges.size();
      fold_settled_edges();
    } while (!edges.empty() && before - edges.size() > before / kWorthwhile);
    solve_unsettled();
  } else {
    solve_from_start();
  }
  stage_ = Stage::kCut;
  return ibfs_.value;
}

// Returns how many are settled. Infinite edges leave a margin that is never above 0.
inline std::size_t ListFlow::compute_margins() {
  decltype(Pair{} > 0) settled{};
  for (auto& [capacity, margin] : terminals_) {
    margin += capacity - swapped(capacity) + kRounding * (margin + swapped(margin));
    settled -= margin > 0;  // a true lane is −1
  }
  return static_cast<std::size_t>(settled[0] + settled[1]);
}

// An edge to a settled node stops counting against that terminal and counts for it. Where its ends are
// settled on opposite sides, only one of them takes it.
inline void ListFlow::fold_settled_edges() {
  Terminals* const nodes = terminals_.data();
  ArcLists::Edge* kept = ibfs_.graph.edges.begin();
  for (const ArcLists::Edge& edge : ibfs_.graph.edges) {
    Terminals& from = nodes[edge.ends[0]];
    Terminals& to = nodes[edge.ends[1]];
    const Pair capacities{edge.residual[0], edge.residual[1]};
    *kept = edge;
    const auto from_settled = from.margin > 0;
    const auto to_settled = to.margin > 0;
    const auto to_gives = to_settled & ~swapped(from_settled);
    const Pair both_ways = capacities + swapped(capacities);
    to.capacity += where(from_settled, capacities);
    to.margin += where(from_settled, both_ways);
    from.capacity += where(to_gives, swapped(capacities));
    from.margin += where(to_settled, both_ways);
    const auto either = from_settled | to_settled;
    kept += 1 + (either | swapped(either))[0];  // a true lane is −1
  }
  ibfs_.graph.edges.end_at(kept);
}

// Solves the nodes that still have edges as a graph of their own.
inline void ListFlow::solve_unsettled() {
  constexpr int kHasEdges = 1;
  const std::size_t nodes = terminals_.size();
  renumbered_.assign(nodes, 0);
  for (const ArcLists::Edge& edge : ibfs_.graph.edges) {
    for (const int end : edge.ends) renumbered_[end] = kHasEdges;
  }
  // A node with no edges points to one of two entries that will follow the others: −2 for the sink's side, −1
  // for the source's. Sums and masks stand in for branches.
  int open = 0;
  double through = 0;
  for (std::size_t node = 0; node < nodes; ++node) {
    const Pair capacity = terminals_[node].capacity;
    terminals_[open].capacity = capacity;
    const int has_edges = renumbered_[node];
    Excess alone(0.0);
    const double passing = add_terminals(alone, capacity[kSource], capacity[kSink]);
    const int side = -2 + static_cast<int>(alone.value > 0);
    through += kept_if(has_edges == 0, passing);
    renumbered_[node] = side + has_edges * (open - side);
    open += has_edges;
  }
  ibfs_.value += through;
  if (open > 0) {
    for (ArcLists::Edge& edge : ibfs_.graph.edges)
      edge.ends = {renumbered_[edge.ends[0]], renumbered_[edge.ends[1]]};
    terminals_.resize(open);
    solve_from_start();
  }
  terminals_.resize(nodes);
  ibfs_.graph.tree_nodes.resize(open);
  ibfs_.graph.tree_nodes.push({kFree});
  ibfs_.graph.tree_nodes.push({tree_bit(kSource)});
  for (int& number : renumbered_) number += number < 0 ? open + 2 : 0;
}

}  // namespace arcut::detail
