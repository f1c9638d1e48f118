// The max-flow solver's work on a Network, in the textbook's terms: augmenting paths, then a cut.
#pragma once

#include <vector>

#include "arcut/fields.hpp"
#include "arcut/flow/network.hpp"

namespace arcut {

struct NetworkFlow {
  double value = 0;
  std::vector<double> flows;  // on each arc
  std::vector<double> spare;  // each arc's capacity less its flow

  ARCUT_FIELDS(value, flows, spare)
};

// A shortest path from the source to the sink in the residual network.
struct AugmentingPath {
  struct Hop {
    int arc = 0;
    bool backward = false;  // against the arc, which takes flow off it
    double residual = 0;    // the most that the hop could take

    ARCUT_FIELDS(arc, backward, residual)
  };

  std::vector<int> nodes;
  std::vector<Hop> hops;
  double amount = 0;  // the least residual
  NetworkFlow after;

  ARCUT_FIELDS(nodes, hops, amount, after)
};

struct NetworkTrace {
  NetworkFlow start;
  std::vector<AugmentingPath> paths;
  NetworkCut cut;
  std::vector<int> cut_arcs;  // those that leave the source side

  ARCUT_FIELDS(start, paths, cut, cut_arcs)
};

// Every path keeps a copy of all the flows, so this is for small networks. Throws as minimum_cut does.
NetworkTrace trace_network(const Network& network);

}  // namespace arcut
