// Maximum flow and minimum cut by Dinic's algorithm.
//
// The source and the sink are implicit: each node has a capacity from the one and to the other. A phase
// levels the nodes by their distance from the source, and saturates paths that climb one level an edge. A
// node that no such path reaches any more is lost for the phase. The nearest sink is further in each phase,
// so there are O(n) of them. Levels are kept between phases and solves: only lost nodes are levelled again.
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
#include <limits>
#include <span>
#include <vector>

namespace arcut {

struct FlowPath {
  std::vector<int> nodes;      // the first is fed by the source, the last drains to the sink
  std::vector<int> edges;      // between consecutive nodes
  std::vector<int> saturated;  // the edges that this path filled
  double amount = 0;
  bool fills_source = false;  // nothing is left between the source and the first node
  bool fills_sink = false;    // nothing is left between the last node and the sink
};

struct FlowPhase {
  std::vector<int> levels;  // 0 for nodes that the source feeds, -1 for those not reached
  std::vector<FlowPath> paths;
};

// The last phase has no path: the nodes that it reached are the source side.
using FlowTrace = std::vector<FlowPhase>;

class MaxFlow {
 public:
  explicit MaxFlow(int nodes = 0, std::size_t expected_edges = 0) { reset(nodes, expected_edges); }

  // Starts an empty graph and keeps the memory.
  void reset(int nodes, std::size_t expected_edges = 0);

  // Returns the edge's id, counting from 0. Edges come before the first solve.
  int add_edge(int from, int to, double capacity, double reverse_capacity = 0) {
    if (laid_out_ || !is_node(from) || !is_node(to) || !(capacity >= 0 && reverse_capacity >= 0))
      refuse(from, to);
    ++first_link_[from];
    ++first_link_[to];
    edges_.emplace_back(from, to, capacity, reverse_capacity);
    return static_cast<int>(edges_.size()) - 1;
  }

  // Adds to a node's terminal capacities. The next solve continues from the flow and the levels so far.
  void add_terminal(int node, double from_source, double to_sink);

  // The value of the maximum flow; infinity, with no cut, if a path of infinite capacities exists.
  double solve(FlowTrace* trace = nullptr);

  bool on_source_side(int node) const { return nodes_[node].level != kUnreached; }

  // Net flow in the direction that the edge was added in.
  double flow(int edge) const { return edges_[edge].flow; }

  // Unused terminal capacity: positive from the source, negative to the sink.
  double excess(int node) const { return nodes_[node].excess; }

  // For parametric cuts, in place of solve. Solves a part of the graph that no open edge leaves, then closes
  // the edges across its cut, so that each side is such a part. Moves the source side to the front and
  // returns its size. `shift` is first added to each node's excess.
  std::size_t split(std::span<int> part, double shift);

  // Whether `left`, a difference of numbers as large as `scale`, is only their rounding.
  static bool is_residue(double left, double scale) {
    return left <= 0x1p-42 * scale && (left < 1 || scale >= 0x1p53 || left != std::floor(left));
  }

 private:
  static constexpr int kUnreached = std::numeric_limits<int>::max();
  static constexpr int kLost = -1;
  static constexpr int kNoArc = -1;

  struct Node {
    double excess = 0;
    int level = kUnreached;
    int parent_arc = kNoArc;  // an open arc into it from the level below
    int next_link = 0;        // where the search for another such arc resumes
    float scale = 0;          // the largest finite capacity that went into the excess
  };

  // Arc 2e + d leaves ends[d] of edge e.
  struct Edge {
    Edge(int from, int to, double forward, double backward) : residual{forward, backward}, ends{from, to} {}

    std::array<double, 2> residual;
    double flow = 0;  // kept apart from the residual, which says nothing of it where it is huge
    std::array<int, 2> ends;
  };

  struct Link {
    Link() {}  // NOLINT(modernize-use-equals-default): clearing millions of these first would be a waste
    Link(int to, int along) : head(to), arc(along) {}

    int head;
    int arc;
  };

  struct Seed {
    int level;
    int node;
    int parent_arc;
  };

  bool is_node(int node) const { return static_cast<std::size_t>(node) < first_link_.size() - 1; }
  [[noreturn]] void refuse(int from, int to) const;
  double& residual(int arc) { return edges_[arc >> 1].residual[arc & 1]; }
  int tail(int arc) const { return edges_[arc >> 1].ends[arc & 1]; }
  std::span<const Link> links(int node) const {
    return {links_.data() + first_link_[node], links_.data() + first_link_[node + 1]};
  }

  void lay_out_links();
  void join_neighbours(FlowTrace* trace);
  void run_phases(FlowTrace* trace);
  void seed_lost_nodes();
  void grow(FlowPhase* trace);
  void visit(int node, int level, FlowPhase* trace);
  void set_level(int node, int level, int parent_arc, FlowPhase* trace);
  void augment(int sink, FlowPhase* trace);
  void adopt_orphans();
  bool push(int arc, double amount);
  void add_excess(Node& node, double from_source, double to_sink);
  FlowPhase* open_phase(FlowTrace* trace) const;
  FlowPath describe_path(const std::vector<int>& arcs, int sink, double amount);

  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<int> first_link_;  // a node's links end where the next node's begin
  std::vector<Link> links_;

  std::vector<int> queue_;
  std::vector<int> path_;  // arcs from the sink back to the source
  std::vector<int> orphans_;
  std::vector<int> lost_;
  std::vector<Seed> seeds_;
  std::vector<Seed> sorted_seeds_;
  std::vector<int> counts_;
  double value_ = 0;
  bool laid_out_ = false;
};

}  // namespace arcut
