#include <cmath>

#include "arcut/error.hpp"
#include "arcut/flow/max_flow.hpp"
#include "arcut/flow/network.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

struct TerminalEdge {
  int from = 0;
  int to = 0;
  double capacity = 0;
  double reverse_capacity = 0;

  ARCUT_TUPLE(from, to, capacity, reverse_capacity)
};

struct TerminalNetwork {
  std::vector<double> from_source;
  std::vector<double> to_sink;
  std::vector<TerminalEdge> edges;

  ARCUT_FIELDS(from_source, to_sink, edges)
};

val trace_max_flow(const TerminalNetwork& network) {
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

  FlowTrace trace;
  const double flow = solver.solve(&trace);
  if (std::isinf(flow)) throw Error("the flow is unbounded: a path has infinite capacity");
  std::vector<int> side;
  std::vector<double> excess;
  for (int node = 0; node < nodes; ++node) {
    if (solver.on_source_side(node)) side.push_back(node);
    excess.push_back(solver.excess(node));
  }
  std::vector<double> flows;
  for (int edge = 0; edge < static_cast<int>(network.edges.size()); ++edge)
    flows.push_back(solver.flow(edge));
  return object(
      {{"flow", flow}, {"source_side", side}, {"flows", flows}, {"excess", excess}, {"trace", trace}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(flow) {
  bind<minimum_cut>("maxFlow network");
  bind<trace_max_flow>("traceMaxFlow network");
}

}  // namespace arcut::js
