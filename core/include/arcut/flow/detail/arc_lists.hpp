// The layout of any graph, for Ibfs: each node's arcs in compressed rows.
#pragma once

#include <array>
#include <span>

#include "arcut/flow/detail/nodes.hpp"
#include "arcut/flow/detail/work_list.hpp"

namespace arcut::detail {

// Residual is double, or std::uint32_t for edges whose two capacities sum to less than 2^32.
template <class Residual>
struct ArcListsOf {
  using Amount = AmountOf<Residual>;
  using Arc = int;  // 2e + d leaves ends[d] of edge e
  static constexpr bool kKeepsFlows = std::is_floating_point_v<Residual>;

  struct Edge {
    std::array<Residual, 2> residual;
    std::array<int, 2> ends;  // nodes; once the arcs are listed, positions in `lists`
  };

  // Scans read its bits, never the residuals.
  struct OutArc {
    int head() const { return static_cast<int>(bits >> 2U); }
    // 1 if that tree could grow along it: the source's if the arc is open, the sink's if its reverse is.
    unsigned bit(Side side) const { return (bits >> side) & 1U; }

    unsigned bits;  // the head, whether the reverse is open, whether the arc is
    Arc arc;
  };

  struct TreeNode {
    DistanceLabel label;
    int parent;
    Arc parent_arc;  // between the two, in the direction of flow
    unsigned relabelled_in_round;
  };

  struct Node {
    Excess<Amount> excess;
    int current_arc;  // where the search for another parent resumes
  };

  int size() const { return static_cast<int>(nodes.size()); }
  Excess<Amount>& excess(int node) const { return nodes[node].excess; }
  int& current_arc(int node) const { return nodes[node].current_arc; }

  std::span<const OutArc> out_arcs(int node) const {
    return {lists.data() + first_out[node], lists.data() + first_out[node + 1]};
  }
  OutArc out_arc(int node, unsigned index) const { return lists[first_out[node] + index]; }
  // The arc itself for the source's tree, and its reverse for the sink's.
  static Arc arc_for(Side side, int /*tail*/, OutArc out) { return out.arc ^ static_cast<int>(side); }
  int head(Arc arc) const { return lists[edges[arc >> 1].ends[arc & 1]].head(); }

  // GCC would drop a call that only prefetches.
  [[gnu::always_inline]] void prefetch(int node) const {
    __builtin_prefetch(lists.data() + first_out[node]);
    __builtin_prefetch(lists.data() + first_out[node + 1]);
    __builtin_prefetch(&tree_nodes[node]);
  }

  DistanceLabel& label(int node) const { return tree_nodes[node].label; }
  bool has_parent(int node) const { return parent(node) != kNone; }
  int parent(int node) const { return tree_nodes[node].parent; }
  Arc parent_arc(Side /*side*/, int node) const { return tree_nodes[node].parent_arc; }
  // In the sink's tree. Its bits say only where it leads.
  OutArc to_parent(int node) const { return {4U * parent(node), tree_nodes[node].parent_arc}; }
  bool is_child(int tail, OutArc out) const { return parent(out.head()) == tail; }
  void clear_parent(int node) const { tree_nodes[node].parent = kNone; }

  void make_parent(Side side, int tail, OutArc out) const {
    tree_nodes[tail].parent = out.head();
    tree_nodes[tail].parent_arc = arc_for(side ^ 1U, tail, out);
  }

  void make_child(Side side, int tail, OutArc out) const {
    tree_nodes[out.head()].parent = tail;
    tree_nodes[out.head()].parent_arc = arc_for(side, tail, out);
  }

  // Returns whether it was so marked already.
  bool mark_relabelled(int node, unsigned round) const {
    return std::exchange(tree_nodes[node].relabelled_in_round, round) == round;
  }

  Amount residual(Arc arc) const { return edges[arc >> 1].residual[arc & 1]; }

  // Returns whether the arc is now saturated.
  bool push(Arc arc, Amount amount) const {
    Edge& edge = edges[arc >> 1];
    const int direction = arc & 1;
    Amount flow = 0;
    if constexpr (kKeepsFlows) {
      flow = without_residue(flows[arc >> 1] + (1 - 2 * direction) * amount, amount);
      flows[arc >> 1] = flow;
    }
    if (edge.residual[direction ^ 1] == 0) {
      lists[edge.ends[direction]].bits |= 1U << kSink;
      lists[edge.ends[direction ^ 1]].bits |= 1U << kSource;
    }
    edge.residual[direction ^ 1] += amount;
    edge.residual[direction] -= amount;
    if (!is_residue(residual(arc), std::max(amount, std::abs(flow)))) return false;
    close(arc);
    return true;
  }

  void close(Arc arc) const {
    Edge& edge = edges[arc >> 1];
    edge.residual[arc & 1] = 0;
    lists[edge.ends[arc & 1]].bits &= ~(1U << kSource);
    lists[edge.ends[(arc & 1) ^ 1]].bits &= ~(1U << kSink);
  }

  WorkList<Node> nodes;
  WorkList<TreeNode> tree_nodes;
  WorkList<Edge> edges;
  WorkList<double> flows;   // apart from the residuals, which say nothing of it where they are huge
  WorkList<int> first_out;  // a node's arcs end where the next node's begin
  WorkList<OutArc> lists;
};

using ArcLists = ArcListsOf<double>;

}  // namespace arcut::detail
