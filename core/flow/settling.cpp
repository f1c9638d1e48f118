// Settling nodes before any flow, a reduction known as persistency. A node whose terminal outweighs all its
// edges is on that terminal's side of every minimum cut. Its edges become terminal capacities of its
// neighbours, which often settles them too.
#include "flow/arcs.hpp"

namespace arcut::detail {
namespace {

// A sweep must promise to drop one edge in this many, or it costs more than the flow that it saves.
constexpr std::size_t kWorthwhile = 16;

constexpr double kRounding = 0x1p-30;  // of a margin's sums, which is taken off it so that no tie is settled
constexpr double kSaturated = -std::numeric_limits<double>::max();

template <class Lanes>
Lanes swapped(Lanes lanes) {
  return Lanes{lanes[1], lanes[0]};
}

template <class Mask, class Lanes>
Lanes where(Mask mask, Lanes lanes) {
  return reinterpret_cast<Lanes>(mask & reinterpret_cast<Mask>(lanes));
}

}  // namespace

double Ibfs::cut() {
  if (stage_ != Stage::kBuilding) return solve(nullptr);
  conserves_flow_ = false;
  const std::size_t settled = compute_margins();
  if (settled > terminals_.size() / kWorthwhile) {
    std::size_t before = 0;
    do {
      before = edges_.size();
      fold_settled_edges();
    } while (!edges_.empty() && before - edges_.size() > before / kWorthwhile);
    solve_unsettled();
  } else {
    build_adjacency(nullptr);
    if (settled > 0) {
      saturate_settled(kSource);
      saturate_settled(kSink);
    }
    restart_trees();
    grow_trees(nullptr);
  }
  stage_ = Stage::kCut;
  return value_;
}

// Returns how many are settled. Infinite edges leave a margin that is never above 0.
inline std::size_t Ibfs::compute_margins() {
  decltype(Pair{} > 0) settled{};
  for (auto& [capacity, margin] : terminals_) {
    margin += capacity - swapped(capacity) + kRounding * (margin + swapped(margin));
    settled -= margin > 0;  // a true lane is −1
  }
  return static_cast<std::size_t>(settled[0] + settled[1]);
}

// An edge to a settled node stops counting against that terminal and counts for it. Where its ends are
// settled on opposite sides, only one of them takes it.
inline void Ibfs::fold_settled_edges() {
  Terminals* const nodes = terminals_.data();
  Edge* kept = edges_.begin();
  for (const Edge& edge : edges_) {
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
  edges_.end_at(kept);
}

// Where too few nodes are settled for a sweep, flow follows them arc by arc instead: a node that can fill
// all its edges does. This only moves flow, so ties may go too, as they do in chains of equal capacities.
inline void Ibfs::saturate_settled(Side side) {
  const auto consider = [&](int node) {
    const double own = supply(side, node);
    if (!(terminals_[node].margin[side] + 16 * kRounding * own > 0 && own > 0)) return;
    terminals_[node].margin = Pair{} + kSaturated;
    scanning_.push(node);
  };
  scanning_.clear();
  for (int node = 0; node < static_cast<int>(nodes_.size()); ++node) consider(node);
  for (std::size_t next = 0; next < scanning_.size(); ++next) {
    const int node = scanning_[next];
    for (const OutArc out : out_arcs(node)) {
      if (terminals_[out.head()].margin[side] == kSaturated) continue;
      saturate_arc(side, node, out);
      consider(out.head());
    }
  }
}

inline void Ibfs::saturate_arc(Side side, int node, OutArc out) {
  const int arc = out.arc_for(side);
  terminals_[out.head()].margin[side] += residual(arc) + residual(arc ^ 1);
  const double amount = std::min(residual(arc), supply(side, node));
  if (amount == 0) return;
  push(arc, amount);
  Pair passed{};
  passed[side] = amount;
  set_excess(nodes_[node], nodes_[node].excess - passed[kSource] + passed[kSink]);
  value_ += add_excess(nodes_[out.head()], passed[kSource], passed[kSink]);
}

// Solves the nodes that still have edges as a graph of their own.
inline void Ibfs::solve_unsettled() {
  constexpr int kHasEdges = 1;
  const std::size_t nodes = terminals_.size();
  renumbered_.assign(nodes, 0);
  for (const Edge& edge : edges_) {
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
    Node alone{};
    const double passing = add_excess(alone, capacity[kSource], capacity[kSink]);
    const int side = -2 + static_cast<int>(alone.excess > 0);
    through += where(decltype(Pair{} > 0){has_edges - 1, 0}, Pair{passing, 0})[0];
    renumbered_[node] = side + has_edges * (open - side);
    open += has_edges;
  }
  value_ += through;
  if (open > 0) {
    for (Edge& edge : edges_) edge.ends = {renumbered_[edge.ends[0]], renumbered_[edge.ends[1]]};
    terminals_.resize(open);
    solve(nullptr);
  }
  terminals_.resize(nodes);
  tree_nodes_.resize(open);
  tree_nodes_.push({kFree});
  tree_nodes_.push({tree_bit(kSource)});
  for (int& number : renumbered_) number += number < 0 ? open + 2 : 0;
}

}  // namespace arcut::detail
