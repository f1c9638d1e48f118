// Maximum flow and minimum cut by Dinic's algorithm.
//
// The source and the sink are implicit: each node has a capacity from the one and to the other. A phase
// levels the nodes by their distance from the source, then saturates paths that climb one level an edge.
// There are at most n phases of O(nm) each; far fewer in practice.
//
// Capacities are doubles from 0 to infinity. A residue below 2^-42 of an edge's own capacity is rounding
// and counts as saturated, so 0.1 + 0.2 fills 0.3 while 1e-30 beside 1e30 keeps its meaning. Whole numbers
// below 2^53 are exact.
//
// Ties: the source side is the smallest of all minimum cuts.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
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
  explicit MaxFlow(int nodes = 0) { reset(nodes); }

  // Starts an empty graph and keeps the memory.
  void reset(int nodes);

  // Returns the edge's id, counting from 0. Edges come before the first solve.
  int add_edge(int from, int to, double capacity, double reverse_capacity = 0);

  // Adds to a node's terminal capacities. The next solve continues from the flow found so far.
  void add_terminal(int node, double from_source, double to_sink);

  // The value of the maximum flow; infinity, with no cut, if a path of infinite capacities exists.
  double solve(FlowTrace* trace = nullptr);

  bool on_source_side(int node) const { return nodes_[node].level >= first_level_; }

  // Net flow in the direction that the edge was added in.
  double flow(int edge) const;

  // Unused terminal capacity: positive from the source, negative to the sink.
  double excess(int node) const { return nodes_[node].excess; }

  // For parametric cuts. Solves a part of the graph that no open edge leaves, then closes the edges across
  // its cut, so that each side is such a part. Moves the source side to the front and returns its size.
  std::size_t split(std::span<int> part);

  // Whether `left`, a difference of numbers as large as `scale`, is only their rounding.
  static bool is_residue(double left, double scale) {
    return left <= 0x1p-42 * scale && (left < 1 || scale >= 0x1p53 || left != std::floor(left));
  }

 private:
  struct Node {
    double excess = 0;
    std::uint32_t level = 0;  // counts on from phase to phase, so that nothing needs clearing
    int next_arc = 0;         // where the search for a path resumes
  };

  struct Arc {
    double residual;
    int head;
    int reverse;
  };

  struct NewEdge {
    int from;
    int to;
    double capacity;
    double reverse_capacity;
  };

  void lay_out_arcs();
  void run_phases(FlowTrace* trace);
  bool build_levels();
  void fill_sink(int sink, FlowPhase* trace);
  int arc_to_level_below(int node);
  void augment(int source, int sink, FlowPhase* trace);
  void push(int arc, double amount);
  void set_excess(int node, double excess);
  FlowPath describe_path(int source, int sink, double amount) const;

  std::vector<Node> nodes_;
  std::vector<double> terminal_scale_;  // the largest finite capacity that went into each excess
  std::vector<NewEdge> edges_;
  std::vector<int> first_arc_;  // a node's arcs end where the next node's begin
  std::vector<Arc> arcs_;
  std::vector<double> arc_flow_;  // kept apart from the residual, which says nothing where it is huge
  std::vector<int> edge_arc_;
  std::vector<int> arc_edge_;  // only for traces

  std::vector<int> sources_;
  std::vector<int> sinks_;
  std::vector<int> queue_;
  std::vector<int> path_;  // arcs from the sink back towards the source
  std::uint32_t first_level_ = 1;
  std::uint32_t unused_level_ = 1;
  double value_ = 0;
  bool laid_out_ = false;
};

}  // namespace arcut
