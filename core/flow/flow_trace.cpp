#include <algorithm>

#include "arcut/flow/max_flow.hpp"

namespace arcut {

// Takes the place of the phase before, if that found no path.
void MaxFlow::record_phase(FlowTrace& trace) const {
  if (!trace.empty() && trace.back().paths.empty()) trace.pop_back();
  FlowPhase& phase = trace.emplace_back();
  for (int node = 0; node < static_cast<int>(nodes_.size()); ++node) {
    const auto level = [&](Side side) {
      return level_in(side, node) < kFree ? static_cast<int>(level_in(side, node) / kLevel) : -1;
    };
    phase.levels.push_back(level(kSource));
    phase.sink_levels.push_back(level(kSink));
  }
}

// The nodes, and arcs in place of edges, of the path that augment is about to take.
FlowPath MaxFlow::trace_path(int last_of_source, int bridge, int first_of_sink) const {
  FlowPath path;
  const auto climb = [&](int node) {
    for (; node != kNone; node = places_[node].parent) {
      path.nodes.push_back(node);
      if (places_[node].parent != kNone) path.edges.push_back(places_[node].parent_arc);
    }
  };
  climb(last_of_source);
  std::reverse(path.nodes.begin(), path.nodes.end());
  std::reverse(path.edges.begin(), path.edges.end());
  if (bridge != kNone) path.edges.push_back(bridge);
  climb(first_of_sink);
  return path;
}

void MaxFlow::record_join(int from, int arc, int to, double amount, FlowTrace& trace) const {
  trace.back().paths.push_back({{from, to}, {arc}, {}});
  finish_path(trace.back().paths.back(), amount);
}

void MaxFlow::finish_path(FlowPath& path, double amount) const {
  for (int& arc : path.edges) {
    if (edges_[arc >> 1].residual[arc & 1] == 0) path.saturated.push_back(arc >> 1);
    arc >>= 1;
  }
  path.amount = amount;
  path.fills_source = nodes_[path.nodes.front()].excess == 0;
  path.fills_sink = nodes_[path.nodes.back()].excess == 0;
}

}  // namespace arcut
