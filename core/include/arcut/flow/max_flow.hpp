// Maximum flow and minimum cut by incremental breadth-first search (IBFS), the two-ended, incremental form of
// Dinic's method. detail/ibfs.hpp has the papers, the invariants, and why it ends for any doubles.
//
// The source and the sink are implicit: each node has a capacity from the one and to the other. Capacities
// are doubles from 0 to infinity. A residue below 2^-42 of an edge's own flow is rounding and counts as
// saturated, so 0.1 + 0.2 fills 0.3 while 1e-30 beside 1e30 keeps its meaning. Whole numbers below 2^53 are
// exact.
//
// Ties: the source side is the smallest of all minimum cuts. Bad arguments throw Error.
#pragma once

#include "arcut/flow/detail/list_flow.hpp"
#include "arcut/flow/flow_trace.hpp"

namespace arcut {

class MaxFlow {
 public:
  // Starts a graph without edges. `expected_edges` only reserves memory.
  explicit MaxFlow(int nodes = 0, std::size_t expected_edges = 0) { reset(nodes, expected_edges); }

  // Starts an empty graph and keeps the memory.
  void reset(int nodes, std::size_t expected_edges = 0) { flow_.reset(nodes, expected_edges); }

  // Returns the edge's id, counting from 0. Edges come before the first solve.
  int add_edge(int from, int to, double capacity, double reverse_capacity = 0) {
    return flow_.add_edge(from, to, capacity, reverse_capacity);
  }

  // Adds to a node's terminal capacities. The next solve continues from the flow and the search trees so far.
  void add_terminal(int node, double from_source, double to_sink) {
    flow_.add_terminal(node, from_source, to_sink);
  }

  // Returns the value of the maximum flow: infinity, with no cut, if a path of infinite capacities exists.
  // With n nodes and m edges the worst case is O(n²m), and pictures take close to linear time.
  double solve(FlowTrace* trace = nullptr) { return flow_.solve(trace); }

  // Finds the same value and sides faster, but no flow can be read from then on. To change a graph and cut
  // it again, make the first call solve(): after a first call of cut(), the graph takes no changes.
  double cut() { return flow_.cut(); }

  // Tells the node's side of the minimum cut that the last solve or cut found.
  bool on_source_side(int node) const { return flow_.on_source_side(node); }

  // Net flow in the direction that the edge was added in.
  double flow(int edge) const { return flow_.flow(edge); }

  // Unused terminal capacity: positive from the source, negative to the sink.
  double excess(int node) const { return flow_.excess(node); }

 private:
  detail::ListFlow flow_;
};

}  // namespace arcut
