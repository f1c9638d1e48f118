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

  bool on_source_side(int node) const;

  // Net flow in the direction that the edge was added in.
  double flow(int edge) const;

  // Unused terminal capacity: positive from the source, negative to the sink.
  double excess(int node) const;
};

}  // namespace arcut
