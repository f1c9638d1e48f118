// The textbook form of the problem: directed arcs, with two of the nodes named as source and sink.
#pragma once

#include <vector>

#include "arcut/fields.hpp"

namespace arcut {

struct Network {
  struct Arc {
    int from = 0;
    int to = 0;
    double capacity = 0;

    ARCUT_TUPLE(from, to, capacity)
  };

  int nodes = 0;  // numbered from 0
  int source = 0;
  int sink = 0;
  std::vector<Arc> arcs;

  ARCUT_FIELDS(nodes, source, sink, arcs)
};

struct NetworkCut {
  double flow = 0;
  std::vector<int> source_side;  // the smallest, in rising order, with the source itself

  ARCUT_FIELDS(flow, source_side)
};

// Finds the maximum flow and a minimum cut, as MaxFlow does. Throws Error if the flow is unbounded.
NetworkCut minimum_cut(const Network& network);

}  // namespace arcut
