#include <algorithm>

#include "flow/ibfs/tracing.hpp"

namespace arcut::detail {

void trace_phase(const ArcLists& graph, FlowTrace& trace) {
  if (!trace.empty() && trace.back().paths.empty()) trace.pop_back();
  FlowPhase& phase = trace.emplace_back();
  for (int node = 0; node < graph.size(); ++node) {
    const auto level = [&](Side side) {
      const DistanceLabel label = graph.label(node) ^ tree_bit(side);
      return label < kFree ? static_cast<int>(label / kOneLevel) : -1;
    };
    phase.levels.push_back(level(kSource));
    phase.sink_levels.push_back(level(kSink));
  }
}

// Leaves arcs in place of edges.
void trace_path(const ArcLists& graph, int last_of_source, int bridge, int first_of_sink, FlowTrace& trace) {
  FlowPath& path = trace.back().paths.emplace_back();
  const auto append_branch = [&](Side side, int node) {
    for (; node != kNone; node = graph.parent(node)) {
      path.nodes.push_back(node);
      if (graph.has_parent(node)) path.edges.push_back(graph.parent_arc(side, node));
    }
  };
  append_branch(kSource, last_of_source);
  std::reverse(path.nodes.begin(), path.nodes.end());
  std::reverse(path.edges.begin(), path.edges.end());
  if (last_of_source != kNone && first_of_sink != kNone) path.edges.push_back(bridge);
  append_branch(kSink, first_of_sink);
}

void trace_amount(const ArcLists& graph, double amount, FlowTrace& trace) {
  FlowPath& path = trace.back().paths.back();
  for (int& arc : path.edges) {
    if (graph.residual(arc) == 0) path.saturated.push_back(arc >> 1);
    arc >>= 1;
  }
  path.amount = amount;
  path.fills_source = graph.excess(path.nodes.front()).value == 0;
  path.fills_sink = graph.excess(path.nodes.back()).value == 0;
}

}  // namespace arcut::detail
