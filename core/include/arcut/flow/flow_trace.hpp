// What the max-flow solver did, step by step.
#pragma once

#include <vector>

#include "arcut/fields.hpp"

namespace arcut {

struct FlowPath {
  std::vector<int> nodes;      // the first is fed by the source, the last drains to the sink
  std::vector<int> edges;      // between consecutive nodes
  std::vector<int> saturated;  // the edges that this path filled
  double amount = 0;
  bool fills_source = false;  // nothing is left between the source and the first node
  bool fills_sink = false;    // nothing is left between the last node and the sink

  ARCUT_FIELDS(nodes, edges, saturated, amount, fills_source, fills_sink)
};

// A path climbs the source's levels one an edge, crosses over, and descends the sink's. A level is a distance
// from the nodes that the terminal joins, and −1 where its search has not come. When a solve continues after
// a change, a path may begin or end at any level.
struct FlowPhase {
  std::vector<int> levels;
  std::vector<int> sink_levels;
  std::vector<FlowPath> paths;

  ARCUT_FIELDS(levels, sink_levels, paths)
};

// The phases that found paths, then one that has none: the nodes that the source reached in it are its side.
using FlowTrace = std::vector<FlowPhase>;

}  // namespace arcut
