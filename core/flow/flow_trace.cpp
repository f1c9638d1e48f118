#include <algorithm>

#include "arcut/flow/detail/ibfs.hpp"

namespace arcut::detail {

// Takes the place of the phase before, if that found no path.
void Ibfs::record_phase(FlowTrace& trace) const {
  if (!trace.empty() && trace.back().paths.empty()) trace.pop_back();
  FlowPhase& phase = trace.emplace_back();
  for (int node = 0; node < static_cast<int>(nodes_.size()); ++node) {
    const auto level = [&](Side side) {
      return label_in(side, node) < kFree ? static_cast<int>(label_in(side, node) / kOneLevel) : -1;
    };
    phase.levels.push_back(level(kSource));
    phase.sink_levels.push_back(level(kSink));
  }
}

// The nodes, and arcs in place of edges, of the path that augment is about to take.
FlowPath Ibfs::trace_path(int last_of_source, int bridge, int first_of_sink) const {
  FlowPath path;
  const auto append_branch = [&](int node) {
    for (; node != kNone; node = tree_nodes_[node].parent) {
      path.nodes.push_back(node);
      if (tree_nodes_[node].parent != kNone) path.edges.push_back(tree_nodes_[node].parent_arc);
    }
  };
  append_branch(last_of_source);
  std::reverse(path.nodes.begin(), path.nodes.end());
  std::reverse(path.edges.begin(), path.edges.end());
  if (bridge != kNone) path.edges.push_back(bridge);
  append_branch(first_of_sink);
  return path;
}

void Ibfs::record_edge_path(int from, int arc, int to, double amount, FlowTrace& trace) const {
  trace.back().paths.push_back({{from, to}, {arc}, {}});
  finish_path(trace.back().paths.back(), amount);
}

void Ibfs::finish_path(FlowPath& path, double amount) const {
  for (int& arc : path.edges) {
    if (edges_[arc >> 1].residual[arc & 1] == 0) path.saturated.push_back(arc >> 1);
    arc >>= 1;
  }
  path.amount = amount;
  path.fills_source = nodes_[path.nodes.front()].excess == 0;
  path.fills_sink = nodes_[path.nodes.back()].excess == 0;
}

}  // namespace arcut::detail
