#include <cmath>

#include "arcut/error.hpp"
#include "arcut/flow/max_flow.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

struct TerminalEdge {
  int from = 0;
  int to = 0;
  double capacity = 0;
  double reverse_capacity = 0;
};

struct TerminalNetwork {
  std::vector<double> from_source;
  std::vector<double> to_sink;
  std::vector<TerminalEdge> edges;
};

struct TracedFlow {
  double flow = 0;
  std::vector<int> source_side;
  std::vector<double> flows;
  std::vector<double> excess;
  FlowTrace trace;
};

TracedFlow trace_max_flow(const TerminalNetwork& network) {
  if (network.from_source.size() != network.to_sink.size()) {
    throw Error("fromSource and toSink must have one capacity for each node");
  }
  const auto nodes = static_cast<int>(network.from_source.size());
  MaxFlow solver(nodes);
  for (const TerminalEdge& edge : network.edges) {
    solver.add_edge(edge.from, edge.to, edge.capacity, edge.reverse_capacity);
  }
  for (int node = 0; node < nodes; ++node) {
    solver.add_terminal(node, network.from_source[node], network.to_sink[node]);
  }

  TracedFlow result;
  result.flow = solver.solve(&result.trace);
  if (std::isinf(result.flow)) throw Error("the flow is unbounded: a path has infinite capacity");
  for (int node = 0; node < nodes; ++node) {
    if (solver.on_source_side(node)) result.source_side.push_back(node);
    result.excess.push_back(solver.excess(node));
  }
  for (int edge = 0; edge < static_cast<int>(network.edges.size()); ++edge) {
    result.flows.push_back(solver.flow(edge));
  }
  return result;
}

}  // namespace

ARCUT_OBJECT(NetworkCut, flow, source_side);
ARCUT_TUPLE(TerminalEdge, from, to, capacity, reverse_capacity);
ARCUT_OBJECT(TerminalNetwork, from_source, to_sink, edges);
ARCUT_OBJECT(TracedFlow, flow, source_side, flows, excess, trace);

EMSCRIPTEN_BINDINGS(flow) {
  bind<minimum_cut>("maxFlow network");
  bind<trace_max_flow>("traceMaxFlow network");
}

}  // namespace arcut::js
