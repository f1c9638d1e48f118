#include "arcut/flow/network.hpp"

#include <cmath>

#include "arcut/error.hpp"
#include "arcut/flow/max_flow.hpp"

namespace arcut {

NetworkCut minimum_cut(const Network& network) {
  const auto is_node = [&](int node) { return node >= 0 && node < network.nodes; };
  if (!is_node(network.source) || !is_node(network.sink) || network.source == network.sink) {
    throw Error("the source and the sink must be two different nodes of the network");
  }
  MaxFlow flow(network.nodes, network.arcs.size());
  double direct = 0;
  for (const auto& [from, to, capacity] : network.arcs) {
    if (!is_node(from) || !is_node(to)) throw Error("an arc ends outside the network");
    if (!(capacity >= 0)) throw Error("a capacity must be a number from 0 to infinity");
    if (to == network.source || from == network.sink) continue;  // crosses no cut forwards
    if (from == network.source && to == network.sink) {
      direct += capacity;
    } else if (from == network.source) {
      flow.add_terminal(to, capacity, 0);
    } else if (to == network.sink) {
      flow.add_terminal(from, 0, capacity);
    } else {
      flow.add_edge(from, to, capacity);
    }
  }
  NetworkCut cut{direct + flow.cut(), {}};
  if (std::isinf(cut.flow)) {
    throw Error(
        "the flow is unbounded: infinite capacities join the source to the sink, or their sum overflows");
  }
  for (int node = 0; node < network.nodes; ++node) {
    if (node == network.source || flow.on_source_side(node)) cut.source_side.push_back(node);
  }
  return cut;
}

}  // namespace arcut
