// The small steps that every part of the solver takes.
#pragma once

#include <algorithm>
#include <limits>

#include "arcut/flow/detail/ibfs.hpp"

namespace arcut::detail {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

inline void Ibfs::widen_scale(Node& node, double capacity) {
  if (capacity <= std::numeric_limits<float>::max())
    node.scale = std::max(node.scale, static_cast<float>(capacity));
}

inline void Ibfs::set_excess(Node& node, double excess) {
  node.excess = is_residue(std::abs(excess), node.scale) ? 0 : excess;
}

// Returns the flow that passes straight through the node.
inline double Ibfs::add_excess(Node& node, double from_source, double to_sink) {
  const double supply = from_source + std::max(node.excess, 0.0);
  const double demand = to_sink + std::max(-node.excess, 0.0);
  widen_scale(node, std::max(supply, demand));
  set_excess(node, supply == demand ? 0 : supply - demand);
  return std::min(supply, demand);
}

// Returns whether the arc is now saturated.
inline bool Ibfs::add_flow(int arc, double amount) {
  Edge& edge = edges_[arc >> 1];
  const int direction = arc & 1;
  const double flow = flows_[arc >> 1] + (1 - 2 * direction) * amount;
  flows_[arc >> 1] = flow;
  edge.residual[direction ^ 1] += amount;
  double& left = edge.residual[direction];
  left -= amount;
  if (!is_residue(left, std::max(amount, std::abs(flow)))) return false;
  left = 0;
  return true;
}

// As add_flow, and keeps out_arcs_ up to date.
inline bool Ibfs::push(int arc, double amount) {
  Edge& edge = edges_[arc >> 1];
  const int direction = arc & 1;
  if (edge.residual[direction ^ 1] == 0) {
    out_arcs_[edge.ends[direction]].bits |= 1U << kSink;
    out_arcs_[edge.ends[direction ^ 1]].bits |= 1U << kSource;
  }
  if (!add_flow(arc, amount)) return false;
  close(arc);
  return true;
}

inline void Ibfs::close(int arc) {
  Edge& edge = edges_[arc >> 1];
  edge.residual[arc & 1] = 0;
  out_arcs_[edge.ends[arc & 1]].bits &= ~(1U << kSource);
  out_arcs_[edge.ends[(arc & 1) ^ 1]].bits &= ~(1U << kSink);
}

// Of the node that a queue will come to shortly. GCC would drop a call that only prefetches.
[[gnu::always_inline]] inline void Ibfs::prefetch_arcs(const WorkList<int>& queue,
                                                       std::size_t position) const {
  const int node = queue[std::min(position, queue.size() - 1)];
  __builtin_prefetch(out_arcs_.data() + first_out_[node]);
  __builtin_prefetch(out_arcs_.data() + first_out_[node + 1]);
  __builtin_prefetch(&tree_nodes_[node]);
}

inline void Ibfs::attach(int node, DistanceLabel label, int parent, int arc) {
  tree_nodes_[node].label = label;
  tree_nodes_[node].parent = parent;
  tree_nodes_[node].parent_arc = arc;
}

}  // namespace arcut::detail
