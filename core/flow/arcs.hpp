// The small steps that every part of the solver takes.
#pragma once

#include <algorithm>
#include <limits>

#include "arcut/flow/max_flow.hpp"

namespace arcut {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

inline void MaxFlow::widen_scale(Node& node, double capacity) {
  if (capacity <= std::numeric_limits<float>::max())
    node.scale = std::max(node.scale, static_cast<float>(capacity));
}

inline void MaxFlow::set_excess(Node& node, double excess) {
  node.excess = is_residue(std::abs(excess), node.scale) ? 0 : excess;
}

// Returns the flow that passes straight through the node.
inline double MaxFlow::add_excess(Node& node, double from_source, double to_sink) {
  const double supply = from_source + std::max(node.excess, 0.0);
  const double demand = to_sink + std::max(-node.excess, 0.0);
  widen_scale(node, std::max(supply, demand));
  set_excess(node, supply == demand ? 0 : supply - demand);
  return std::min(supply, demand);
}

// Returns whether the arc is now saturated.
inline bool MaxFlow::carry(int arc, double amount) {
  Edge& edge = edges_[arc >> 1];
  const int direction = arc & 1;
  const double flow = flows_[arc >> 1] += (1 - 2 * direction) * amount;
  edge.residual[direction ^ 1] += amount;
  double& left = edge.residual[direction];
  left -= amount;
  if (!is_residue(left, std::max(amount, std::abs(flow)))) return false;
  left = 0;
  return true;
}

// As carry, and keeps the links up to date.
inline bool MaxFlow::push(int arc, double amount) {
  Edge& edge = edges_[arc >> 1];
  const int direction = arc & 1;
  if (edge.residual[direction ^ 1] == 0) {
    links_[edge.ends[direction]].bits |= 1U << kSink;
    links_[edge.ends[direction ^ 1]].bits |= 1U << kSource;
  }
  if (!carry(arc, amount)) return false;
  close(arc);
  return true;
}

inline void MaxFlow::close(int arc) {
  Edge& edge = edges_[arc >> 1];
  edge.residual[arc & 1] = 0;
  links_[edge.ends[arc & 1]].bits &= ~(1U << kSource);
  links_[edge.ends[(arc & 1) ^ 1]].bits &= ~(1U << kSink);
}

// Of the node that a queue will come to shortly. GCC would drop a call that only prefetches.
[[gnu::always_inline]] inline void MaxFlow::prefetch_links(const WorkList<int>& queue,
                                                           std::size_t position) const {
  const int node = queue[std::min(position, queue.size() - 1)];
  __builtin_prefetch(links_.data() + first_link_[node]);
  __builtin_prefetch(links_.data() + first_link_[node + 1]);
  __builtin_prefetch(&places_[node]);
}

inline void MaxFlow::attach(int node, Rank rank, int parent, int arc) {
  places_[node].rank = rank;
  places_[node].parent = parent;
  places_[node].parent_arc = arc;
}

}  // namespace arcut
