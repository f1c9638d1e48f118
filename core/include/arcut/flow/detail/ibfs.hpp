// The one max-flow algorithm, for any layout of the graph and type of capacity. core/flow/ibfs has its steps.
//
// IBFS with excesses: Goldberg, Hed, Kaplan, Kohli, Tarjan and Werneck, "Faster and more dynamic maximum flow
// by incremental breadth-first search", ESA 2015. The source and the sink each grow a breadth-first tree from
// the nodes that they join, the roots. A phase grows one tree by a level, and saturates the paths on which it
// meets the other. A node that this cuts from its parent is an orphan: it is adopted at its level, or
// relabelled, or set free. Here an orphan that is costly to relabel is deferred, and one breadth-first search
// relabels all those when the phase ends.
//
// Where only the cut matters, a path may be sent more than it can carry. What is left at a node is a debt,
// which it pays through its next parent. A debtor that goes free becomes a root of the other tree. If the
// paths prove long, pseudoflow moves the excesses in bulk between two searches.
//
// Invariants, for the source's tree. The sink's has its arcs reversed.
//  1. The arc from a node's parent is open. The parent lies one level lower or, after flatten(), level.
//  2. No open arc within the tree leads up more than one level.
//  3. Only from the frontier do open arcs leave the tree.
// 2 and 3 hold for deferred nodes too, whose level is a lower bound on the one that they will get.
//
// It ends for any doubles, because the argument counts no flow. A path carries its least residual capacity or
// more, and x − x is exactly 0, so each path closes an arc or empties a root; rounding can only close more.
// By 1 and 2 a closed arc is used again only after its ends have risen. Each phase deepens a tree, and past n
// levels no new debts are made. By 3 the source's tree is then a minimum cut, which no open arc leaves.
// Pseudoflow restarts the trees, but the search gets twice as long each time, so one search is the last.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>

#include "arcut/flow/detail/nodes.hpp"
#include "arcut/flow/detail/work_list.hpp"
#include "arcut/flow/flow_trace.hpp"

namespace arcut::detail {

// Where there are more nodes than this to a root, the flow tends to travel far.
inline constexpr int kNodesPerRoot = 10;

// Loads the neighbours of these nodes into a graph that is only partly there. A node that is not loaded is
// free. One that is loaded late has no excess, and may be a root of the sink.
using LoadAround = std::function<void(std::span<const int> nodes)>;

// A Graph is ArcListsOf or GridArcs. An OutArc is an arc as its tail lists it; an Arc names it for pushing.
template <class Graph>
class Ibfs {
 public:
  using Amount = typename Graph::Amount;

  Graph graph;
  Amount value = 0;             // of the flow so far
  bool conserves_flow = false;  // makes no debts, so that the edges' flows are a maximum flow
  FlowTrace* trace = nullptr;   // only while flow is conserved

  bool is_reached(int node) const { return graph.label(node) < kFree; }
  Part whole() const { return {graph.size()}; }

  // roots.hpp: ways to begin.
  void clear_trees();
  void make_roots(Part part);
  void flatten(int first, int end);
  void take_frontiers(const Ibfs& part);
  void reopen(int node);
  void apply_changes(std::span<const int> changed);

  // growth.hpp
  void grow_trees(Part part);
  bool grow_near(Part seeds, const LoadAround& load_around);

  // tracing.hpp
  void record_phase();
  void finish_path(Amount amount);

 private:
  using Arc = typename Graph::Arc;
  using OutArc = typename Graph::OutArc;

  struct Tree {
    DistanceLabel depth = 0;  // the frontier's label
    WorkList<int> frontier;
    WorkList<int> reopened;  // lower nodes that the next phase must scan as well
    WorkList<int> deferred;
  };

  // The way from a node up to its root.
  struct Branch {
    Amount bottleneck;
    Amount supply;  // the root's
    int length;
  };

  // The work done since the trees began to grow.
  struct Effort {
    std::int64_t roots = 0;
    std::int64_t scans = 0;
    std::int64_t paths = 0;
    std::int64_t path_arcs = 0;
    std::int64_t orphans = 0;
  };

  struct Candidate {
    DistanceLabel label;
    int node;
  };

  DistanceLabel label_in(Side side, int node) const { return graph.label(node) ^ tree_bit(side); }
  static Amount sign_of(Side side) { return 1 - 2 * static_cast<Amount>(side); }
  Amount supply(Side side, int node) { return sign_of(side) * graph.excess(node).value; }
  std::int64_t frontier_size() const {
    return trees_[kSource].frontier.size() + trees_[kSink].frontier.size();
  }
  void prefetch(const WorkList<int>& queue, std::size_t position) const {
    graph.prefetch(queue[std::min(position, queue.size() - 1)]);
  }

  // growth.hpp
  bool is_flow_long(std::int64_t nodes, std::int64_t turn) const;
  void run_pseudoflow(Part part, std::int64_t turn);
  void scan_reopened();
  void run_phase(Side side);
  void scan(Side side, int node);

  // paths.hpp
  void augment(int last_of_source, Arc bridge, int first_of_sink);
  Branch walk_to_root(Side side, int node, Amount limit);
  Amount amount_to_send(Amount bridge, Branch feeding, Branch draining) const;
  Amount drain(Side side, int node, Amount debt);
  int pass_to_next_root(Side side, int root, Amount& debt);
  void repair();
  void pay(int debtor);
  void finish_phase();

  // adoption.hpp
  void adopt_orphans();
  DistanceLabel label_offered(Side side, OutArc out) const;
  bool adopt_from_current_arc(Side side, int orphan);
  void adopt_or_relabel(Side side, int orphan);
  void set_free(int node);
  void relabel_deferred(Side side);
  void find_parent(Side side, int node);
  void reattach(Side side, int node, DistanceLabel label);

  // tracing.hpp
  void record_path(int last_of_source, Arc bridge, int first_of_sink);

  std::array<Tree, 2> trees_;
  WorkList<int> scanning_;
  WorkList<int> outward_;  // the arcs by which the node being scanned leaves its tree
  WorkList<int> orphans_;
  WorkList<int> debtors_;
  WorkList<int> paying_;
  WorkList<int> deferred_debtors_;
  WorkList<Candidate> beside_tree_;  // deferred nodes that a member can adopt
  WorkList<Candidate> queue_;        // and those that they can adopt in turn
  unsigned round_ = 1;               // of adopting orphans
  Effort effort_;
};

}  // namespace arcut::detail
