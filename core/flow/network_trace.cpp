#include "arcut/flow/network_trace.hpp"

#include <algorithm>
#include <limits>

#include "arcut/flow/max_flow.hpp"

namespace arcut {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

// The source and the sink stay nodes, so that each path names all its arcs. Its edges are arcs' numbers.
std::vector<FlowPath> solver_paths(const Network& network) {
  MaxFlow solver(network.nodes, network.arcs.size());
  std::vector<int> arc_of_edge;
  for (int arc = 0; arc < static_cast<int>(network.arcs.size()); ++arc) {
    const auto& [from, to, capacity] = network.arcs[arc];
    if (from == to) continue;
    solver.add_edge(from, to, capacity);
    arc_of_edge.push_back(arc);
  }
  solver.add_terminal(network.source, kUnlimited, 0);
  solver.add_terminal(network.sink, 0, kUnlimited);
  FlowTrace trace;
  solver.solve(&trace);

  std::vector<FlowPath> paths;
  for (const FlowPhase& phase : trace) paths.insert(paths.end(), phase.paths.begin(), phase.paths.end());
  for (FlowPath& path : paths) {
    for (int& edge : path.edges) edge = arc_of_edge[edge];
    for (int& edge : path.saturated) edge = arc_of_edge[edge];
  }
  return paths;
}

AugmentingPath augment(const Network& network, const NetworkFlow& before, const FlowPath& path) {
  AugmentingPath result{.nodes = path.nodes, .amount = path.amount, .after = before};
  result.after.value += path.amount;
  for (std::size_t hop = 0; hop < path.edges.size(); ++hop) {
    const int arc = path.edges[hop];
    const double capacity = network.arcs[arc].capacity;
    const bool backward = network.arcs[arc].from != path.nodes[hop];
    result.hops.push_back({arc, backward, backward ? before.flows[arc] : before.spare[arc]});

    double& flow = result.after.flows[arc];
    flow += backward ? -path.amount : path.amount;
    // The solver knows that 0.1 + 0.2 fills 0.3.
    const bool saturated = std::count(path.saturated.begin(), path.saturated.end(), arc) > 0;
    if (saturated) flow = backward ? 0 : capacity;
    result.after.spare[arc] = capacity - flow;
  }
  return result;
}

}  // namespace

NetworkTrace trace_network(const Network& network) {
  NetworkTrace trace{.cut = minimum_cut(network)};
  const auto on_source_side = [&](int node) {
    return std::binary_search(trace.cut.source_side.begin(), trace.cut.source_side.end(), node);
  };
  for (int arc = 0; arc < static_cast<int>(network.arcs.size()); ++arc) {
    const auto& [from, to, capacity] = network.arcs[arc];
    trace.start.flows.push_back(0);
    trace.start.spare.push_back(capacity);
    if (on_source_side(from) && !on_source_side(to)) trace.cut_arcs.push_back(arc);
  }
  for (const FlowPath& path : solver_paths(network)) {
    trace.paths.push_back(
        augment(network, trace.paths.empty() ? trace.start : trace.paths.back().after, path));
  }
  return trace;
}

}  // namespace arcut
