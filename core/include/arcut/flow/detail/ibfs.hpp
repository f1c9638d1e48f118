// The solver behind MaxFlow, whose header has the contract. It is a header so that building a graph inlines.
//
// IBFS: Goldberg, Hed, Kaplan, Tarjan and Werneck, "Maximum flows by incremental breadth-first search", ESA
// 2011. The source and the sink each grow a breadth-first tree. A phase grows one of them by a level, and
// saturates the paths on which it meets the other. A node that this cuts from its parent is an orphan: it is
// adopted at its level, or relabelled, or set free. Here an orphan that is costly to relabel is deferred, and
// one breadth-first search relabels all those when the phase ends.
//
// Invariants, for the source's tree. The sink's has its arcs reversed.
//  1. A parent lies one level below its child, and the arc from it is open.
//  2. No open arc within the tree leads up more than one level.
//  3. Only from the frontier, the top level, do open arcs leave the tree.
// 2 and 3 hold for deferred nodes too, whose level is a lower bound on the one that they will get.
//
// It ends for any doubles, because the argument counts no flow. A path carries its least residual capacity,
// and x − x is exactly 0, so each path closes an arc or empties a root; rounding can only close more. By 1
// and 2 a closed arc is used again only after its ends have risen. By 1 the trees have no cycles and their
// depth is O(n), and each phase deepens one. By 3 the source's tree is then a minimum cut, which no open arc
// leaves.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arcut/flow/flow_trace.hpp"
#include "arcut/flow/work_list.hpp"

namespace arcut::detail {

// Whether `left`, a difference of numbers as large as `scale`, is only their rounding.
inline bool is_residue(double left, double scale) {
  return left <= 0x1p-42 * scale && (left < 1 || scale >= 0x1p53 || left != std::floor(left));
}

class Ibfs {
 public:
  void reset(int nodes, std::size_t expected_edges);
  double solve(FlowTrace* trace);
  double cut();
  double flow(int edge) const;
  std::size_t split(std::span<int> part, double shift);
  std::span<const int> separate(std::span<int> part);

  int add_edge(int from, int to, double capacity, double reverse_capacity) {
    const bool is_valid = is_node(from) && is_node(to) && capacity >= 0 && reverse_capacity >= 0;
    if (stage_ != Stage::kBuilding || !is_valid) refuse(from, to);
    edges_.push({{capacity, reverse_capacity}, {from, to}});
    terminals_[from].margin -= Pair{capacity, reverse_capacity};
    terminals_[to].margin -= Pair{reverse_capacity, capacity};
    return static_cast<int>(edges_.size()) - 1;
  }

  void add_terminal(int node, double from_source, double to_sink) {
    if (!is_node(node) || !(from_source >= 0 && to_sink >= 0)) refuse(node, node);
    if (stage_ != Stage::kBuilding) return change_terminal(node, from_source, to_sink);
    terminals_[node].capacity += Pair{from_source, to_sink};
  }

  bool on_source_side(int node) const {
    return stage_ != Stage::kBuilding && is_reached(renumbered_.empty() ? node : renumbered_[node]);
  }

  double excess(int node) const {
    if (stage_ == Stage::kFlowing) return nodes_[node].excess;
    if (stage_ == Stage::kCut) refuse(node, node);
    return terminals_[node].capacity[kSource] - terminals_[node].capacity[kSink];
  }

 private:
  enum class Stage { kBuilding, kFlowing, kCut };

  using Side = unsigned;
  static constexpr Side kSource = 0;
  static constexpr Side kSink = 1;

  // A node's tree in the top bit, its level below that, and in the lowest bit whether it is deferred.
  // label_in() flips the top bit so that one tree's nodes come first, in order of level, and all others from
  // kFree on.
  using DistanceLabel = std::uint32_t;
  static constexpr DistanceLabel kDeferred = 1;
  static constexpr DistanceLabel kOneLevel = 2;
  static constexpr DistanceLabel kFree = (1U << 31U) - 1;
  static constexpr DistanceLabel tree_bit(Side side) { return side << 31U; }
  static constexpr Side side_of(DistanceLabel label) { return label >> 31U; }

  static constexpr int kNone = -1;

  struct TreeNode {
    DistanceLabel label;
    int parent;
    int parent_arc;  // between the two, in the direction of flow
    unsigned relabelled_in_round;
  };

  struct Node {
    double excess;
    float scale;      // the largest finite capacity that went into the excess
    int current_arc;  // where the search for another parent resumes
  };

  // Arc 2e + d leaves ends[d] of edge e.
  struct Edge {
    std::array<double, 2> residual;
    std::array<int, 2> ends;  // nodes; after build_adjacency, positions in out_arcs_
  };

  // An arc, in the list of the node that it leaves. Scans read its bits, never the residuals.
  struct OutArc {
    int head() const { return static_cast<int>(bits >> 2U); }
    // Whether that tree could grow along it: the source's if the arc is open, the sink's if its reverse is.
    bool extends(Side side) const { return bit(side) != 0; }
    unsigned bit(Side side) const { return (bits >> side) & 1U; }  // the same, for sums that must not branch
    int arc_for(Side side) const { return arc ^ static_cast<int>(side); }

    unsigned bits;  // the head, whether the reverse is open, whether the arc is
    int arc;
  };

  struct Tree {
    DistanceLabel depth = 0;  // the frontier's label
    WorkList<int> frontier;
    WorkList<int> deferred;
  };

  // The way from a node up to its root.
  struct Branch {
    int tip;
    int root;
    int length;
    double bottleneck;
  };

  struct Candidate {
    DistanceLabel label;
    int node;
  };

  // For the source, then the sink.
  using Pair = double __attribute__((vector_size(16)));

  // A node before the first solve.
  struct Terminals {
    Pair capacity;
    Pair margin;  // minus its edges' capacities; after compute_margins, by how much a terminal outweighs them
  };

  bool is_node(int node) const { return static_cast<std::size_t>(node) < terminals_.size(); }
  [[noreturn]] void refuse(int from, int to) const;
  double& residual(int arc) { return edges_[arc >> 1].residual[arc & 1]; }
  std::span<const OutArc> out_arcs(int node) const {
    return {out_arcs_.data() + first_out_[node], out_arcs_.data() + first_out_[node + 1]};
  }
  DistanceLabel label_in(Side side, int node) const { return tree_nodes_[node].label ^ tree_bit(side); }
  bool is_reached(int node) const { return tree_nodes_[node].label < kFree; }
  double supply(Side side, int node) const { return (side == kSource ? 1 : -1) * nodes_[node].excess; }

  // arcs.hpp
  static void widen_scale(Node& node, double capacity);
  static void set_excess(Node& node, double excess);
  static double add_excess(Node& node, double from_source, double to_sink);
  bool add_flow(int arc, double amount);
  bool push(int arc, double amount);
  void close(int arc);
  void prefetch_arcs(const WorkList<int>& queue, std::size_t position) const;
  void attach(int node, DistanceLabel label, int parent, int arc);

  // settling.cpp
  std::size_t compute_margins();
  void fold_settled_edges();
  void solve_unsettled();
  void saturate_settled(Side side);
  void saturate_arc(Side side, int node, OutArc out);

  // ibfs.cpp
  void build_adjacency(FlowTrace* trace);
  void augment_edge(int arc, double wanted, FlowTrace* trace);
  void clear_trees();
  template <class Nodes>
  void make_roots(std::size_t count, const Nodes& node_at);
  void make_roots(std::span<const int> nodes);
  void restart_trees();

  // changes.cpp
  void change_terminal(int node, double from_source, double to_sink);
  void apply_changes(FlowTrace* trace);
  void prefetch_around(int node) const;
  bool cancel_deficit(int node, FlowTrace* trace);

  // phases.cpp
  void grow_trees(FlowTrace* trace);
  void scan(Side side, int node, FlowTrace* trace);

  // paths.cpp
  void augment(int last_of_source, int bridge, int first_of_sink, FlowTrace* trace);
  Branch walk_to_root(Side side, int tip, int other_tip);
  void push_branch(Side side, const Branch& branch, double amount);

  // repair.cpp
  void adopt_orphans();
  DistanceLabel label_offered(Side side, OutArc out) const;
  bool adopt_from_current_arc(Side side, int orphan);
  void adopt_or_relabel(Side side, int orphan);
  void finish_phase();
  void relabel_deferred(Side side);
  void find_parent(Side side, int node);
  void reattach(Side side, int node, DistanceLabel label);

  // flow_trace.cpp
  void record_phase(FlowTrace& trace) const;
  FlowPath trace_path(int last_of_source, int bridge, int first_of_sink) const;
  void record_edge_path(int from, int arc, int to, double amount, FlowTrace& trace) const;
  void finish_path(FlowPath& path, double amount) const;

  WorkList<Node> nodes_;
  WorkList<TreeNode> tree_nodes_;
  WorkList<Edge> edges_;
  WorkList<int> first_out_;  // a node's arcs end where the next node's begin
  WorkList<OutArc> out_arcs_;
  WorkList<double> flows_;  // apart from the residuals, which say nothing of it where they are huge
  WorkList<Terminals> terminals_;
  WorkList<int> renumbered_;  // after settling, each node's index in tree_nodes_

  std::array<Tree, 2> trees_;
  WorkList<int> scanning_;
  WorkList<int> outward_;  // the arcs by which the node being scanned leaves its tree
  WorkList<int> orphans_;
  WorkList<int> changed_;
  WorkList<int> piece_ends_;
  WorkList<Candidate> beside_tree_;  // deferred nodes that a member can adopt
  WorkList<Candidate> queue_;        // and those that they can adopt in turn
  unsigned round_ = 1;               // of adopting orphans
  double value_ = 0;
  bool conserves_flow_ = true;
  Stage stage_ = Stage::kBuilding;
};

}  // namespace arcut::detail
