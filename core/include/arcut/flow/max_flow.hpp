// Maximum flow and minimum cut by Dinic's algorithm, searching from both ends.
//
// The source and the sink are implicit: each node has a capacity from the one and to the other. Each of them
// grows a tree of nodes, levelled by their distance from it. They take turns: a phase grows one tree by a
// level, and saturates every path on which that meets the other. These are shortest paths, and longer in each
// phase, so there are O(n) phases. The levels are repaired, not searched again, between phases and solves.
//
// It ends for any doubles, because no step of the argument counts flow:
//  1. A path carries its least residual capacity, and x − x is exactly 0. So each path closes an arc or
//  empties a
//     root. Rounding can only close more.
//  2. Within a tree, no open arc leads up more than one level, even from a node that is lost and waits for a
//  new
//     parent. So an arc that has closed is used again only after its ends have risen.
//  3. A parent lies one level below its child, so there are no cycles, and no level passes three times the
//  nodes.
//
// Capacities are doubles from 0 to infinity. A residue below 2^-42 of an edge's own capacity is rounding
// and counts as saturated, so 0.1 + 0.2 fills 0.3 while 1e-30 beside 1e30 keeps its meaning. Whole numbers
// below 2^53 are exact.
//
// Ties: the source side is the smallest of all minimum cuts.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arcut/fields.hpp"
#include "arcut/flow/flow_trace.hpp"
#include "arcut/flow/work_list.hpp"

namespace arcut {

class MaxFlow {
 public:
  explicit MaxFlow(int nodes = 0, std::size_t expected_edges = 0) { reset(nodes, expected_edges); }

  // Starts an empty graph and keeps the memory.
  void reset(int nodes, std::size_t expected_edges = 0);

  // Returns the edge's id, counting from 0. Edges come before the first solve.
  int add_edge(int from, int to, double capacity, double reverse_capacity = 0) {
    if (stage_ != Stage::kBuilding || !is_node(from) || !is_node(to) ||
        !(capacity >= 0 && reverse_capacity >= 0))
      refuse(from, to);
    edges_.push({{capacity, reverse_capacity}, {from, to}});
    pulls_[from].margin -= Pair{capacity, reverse_capacity};
    pulls_[to].margin -= Pair{reverse_capacity, capacity};
    return static_cast<int>(edges_.size()) - 1;
  }

  // Adds to a node's terminal capacities. The next solve continues from the flow and the levels so far.
  void add_terminal(int node, double from_source, double to_sink) {
    if (!is_node(node) || !(from_source >= 0 && to_sink >= 0)) refuse(node, node);
    if (stage_ == Stage::kBuilding) {
      pulls_[node].terminals += Pair{from_source, to_sink};
    } else {
      change_terminal(node, from_source, to_sink);
    }
  }

  // The value of the maximum flow; infinity, with no cut, if a path of infinite capacities exists.
  double solve(FlowTrace* trace = nullptr);

  // The same value and sides, faster, for a graph that is solved once. A node whose terminal outweighs all
  // its edges is settled first and its edges are dropped, so flows cannot be read or continued afterwards.
  double cut();

  bool on_source_side(int node) const {
    return stage_ != Stage::kBuilding && is_reached(renumbered_.empty() ? node : renumbered_[node]);
  }

  // Net flow in the direction that the edge was added in.
  double flow(int edge) const;

  // Unused terminal capacity: positive from the source, negative to the sink.
  double excess(int node) const {
    if (stage_ == Stage::kFlowing) return nodes_[node].excess;
    if (stage_ == Stage::kCut) refuse(node, node);
    return pulls_[node].terminals[kSource] - pulls_[node].terminals[kSink];
  }

  // For parametric cuts, in place of solve. Solves a part of the graph that no open edge leaves, then closes
  // the edges across its cut, so that each side is such a part. Moves the source side to the front and
  // returns its size. `shift` is first added to each node's excess.
  std::size_t split(std::span<int> part, double shift);

  // Sorts such a part into the pieces that its open edges connect, and returns where each ends. The answer
  // lasts until the next call.
  std::span<const int> separate(std::span<int> part);

  // Whether `left`, a difference of numbers as large as `scale`, is only their rounding.
  static bool is_residue(double left, double scale) {
    return left <= 0x1p-42 * scale && (left < 1 || scale >= 0x1p53 || left != std::floor(left));
  }

 private:
  enum class Stage { kBuilding, kFlowing, kCut };

  using Side = unsigned;
  static constexpr Side kSource = 0;
  static constexpr Side kSink = 1;

  // A node's tree in the top bit, then its level, then whether it is lost. With a tree's own top bit cleared,
  // its nodes come first, in order of level.
  using Rank = std::uint32_t;
  static constexpr Rank kLost = 1;
  static constexpr Rank kLevel = 2;
  static constexpr Rank kFree = (1U << 31U) - 1;
  static constexpr Rank first_rank(Side side) { return side << 31U; }
  static constexpr Side side_of(Rank rank) { return rank >> 31U; }

  static constexpr int kNone = -1;

  // A node's part in the trees.
  struct Place {
    Rank rank;
    int parent;
    int parent_arc;  // between the two, in the direction of flow
    unsigned risen_in_round;
  };

  struct Node {
    double excess;
    float scale;    // the largest finite capacity that went into the excess
    int next_link;  // where the search for another parent resumes
  };

  // Arc 2e + d leaves ends[d] of edge e.
  struct Edge {
    std::array<double, 2> residual;
    std::array<int, 2> ends;  // nodes, and once laid out, their links

    ARCUT_TUPLE(a, b, weight)
  };

  // An arc, in the list of the node that it leaves. Scans read no residuals, only the two bits here.
  struct Link {
    int head() const { return static_cast<int>(bits >> 2U); }
    // Whether that tree could grow along it: the source's if the arc is open, the sink's if its reverse is.
    bool extends(Side side) const { return bit(side) != 0; }
    unsigned bit(Side side) const { return (bits >> side) & 1U; }  // the same, for sums that must not branch
    int arc_for(Side side) const { return arc ^ static_cast<int>(side); }

    unsigned bits;
    int arc;
  };

  // Every member but those of the frontier has been scanned, and can extend only to other members.
  struct Tree {
    Rank depth = 0;  // the frontier's level
    WorkList<int> frontier;
    WorkList<int> lost;
  };

  // The way from a node up to its root.
  struct Branch {
    int tip;
    int root;
    int length;
    double room;  // the most that it can carry
  };

  struct Seed {
    Rank level;
    int node;
  };

  // For the source, then the sink.
  using Pair = double __attribute__((vector_size(16)));

  // A node before the first solve.
  struct Pull {
    Pair terminals;
    Pair margin;  // less the capacities of its edges; once weighed, by how much a terminal outweighs them
  };

  bool is_node(int node) const { return static_cast<std::size_t>(node) < pulls_.size(); }
  [[noreturn]] void refuse(int from, int to) const;
  double& residual(int arc) { return edges_[arc >> 1].residual[arc & 1]; }
  std::span<const Link> links(int node) const {
    return {links_.data() + first_link_[node], links_.data() + first_link_[node + 1]};
  }
  Rank level_in(Side side, int node) const { return places_[node].rank ^ first_rank(side); }
  bool is_reached(int node) const { return places_[node].rank < kFree; }
  double pull(Side side, int node) const { return (side == kSource ? 1 : -1) * nodes_[node].excess; }

  // arcs.hpp
  static void widen_scale(Node& node, double capacity);
  static void set_excess(Node& node, double excess);
  static double add_excess(Node& node, double from_source, double to_sink);
  bool carry(int arc, double amount);
  bool push(int arc, double amount);
  void close(int arc);
  void prefetch_links(const WorkList<int>& queue, std::size_t position) const;
  void attach(int node, Rank rank, int parent, int arc);

  // settling.cpp
  std::size_t weigh_nodes();
  void fold_settled_edges();
  void solve_unsettled();
  void flood(Side side);
  void pass_on(Side side, int node, Link link);

  // max_flow.cpp
  void lay_out(FlowTrace* trace);
  void join_neighbours(int arc, double wanted, FlowTrace* trace);
  void clear_trees();
  template <class Nodes>
  void plant(std::size_t count, const Nodes& node_at);
  void plant(std::span<const int> nodes);
  void plant_all();

  // changes.cpp
  void change_terminal(int node, double from_source, double to_sink);
  void take_changes(FlowTrace* trace);
  void prefetch_around(int node) const;
  bool drain(int node, FlowTrace* trace);

  // phases.cpp
  void run_phases(FlowTrace* trace);
  void scan(Side side, int node, FlowTrace* trace);

  // paths.cpp
  void augment(int last_of_source, int bridge, int first_of_sink, FlowTrace* trace);
  Branch climb(Side side, int tip, int other_tip);
  void fill(Side side, const Branch& branch, double amount);

  // repair.cpp
  void adopt_orphans();
  Rank level_offered(Side side, Link link) const;
  bool resume_search(Side side, int orphan);
  void rehome(Side side, int orphan);
  void finish_phase();
  void relevel(Side side);
  void seed(Side side, int node);
  void rejoin(Side side, int node, Rank level);

  // flow_trace.cpp
  void record_phase(FlowTrace& trace) const;
  FlowPath trace_path(int last_of_source, int bridge, int first_of_sink) const;
  void record_join(int from, int arc, int to, double amount, FlowTrace& trace) const;
  void finish_path(FlowPath& path, double amount) const;

  WorkList<Node> nodes_;
  WorkList<Place> places_;
  WorkList<Edge> edges_;
  WorkList<int> first_link_;  // a node's links end where the next node's begin
  WorkList<Link> links_;
  WorkList<double> flows_;  // apart from the residuals, which say nothing of it where they are huge
  WorkList<Pull> pulls_;
  WorkList<int> renumbered_;  // after settling, the place that speaks for each node

  std::array<Tree, 2> trees_;
  WorkList<int> scanning_;
  WorkList<int> outward_;  // the links by which the node being scanned leaves its tree
  WorkList<int> orphans_;
  WorkList<int> changed_;
  WorkList<int> piece_ends_;
  WorkList<Seed> seeds_;
  WorkList<Seed> rejoining_;
  unsigned round_ = 1;  // of adopting orphans
  double value_ = 0;
  bool conserves_flow_ = true;
  Stage stage_ = Stage::kBuilding;
};

}  // namespace arcut
