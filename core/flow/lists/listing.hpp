// Listing the arcs of a graph whose edges are given, and the flow that moves before any search.
#pragma once

#include <numeric>

#include "arcut/flow/detail/arc_lists.hpp"
#include "flow/ibfs/roots.hpp"

namespace arcut::detail {

extern template class Pseudoflow<ArcLists>;
extern template class Ibfs<ArcLists>;

// Of an edge whose arcs are yet to be listed.
template <class Graph>
inline void add_first_flow(Graph& graph, std::size_t id, int from, int to, typename Graph::Amount amount) {
  auto& residual = graph.edges[id].residual;
  residual[0] -= amount;
  residual[1] += amount;
  if constexpr (Graph::kKeepsFlows) {
    const double flow = without_residue(graph.flows[id] + amount, std::abs(amount));
    graph.flows[id] = flow;
    residual = {without_residue(residual[0], std::abs(flow)), without_residue(residual[1], std::abs(flow))};
  }
  graph.excess(from).add(-amount);
  graph.excess(to).add(amount);
}

// Returns the flow that reaches a terminal.
template <class Graph>
inline auto gather(Graph& graph, std::size_t id, int from, int to) -> typename Graph::Amount {
  using Amount = typename Graph::Amount;
  const auto [forward, backward] = graph.edges[id].residual;
  const Amount neighbours = graph.excess(to).value;
  const auto amount = handed_on<Amount>(graph.excess(from).value, neighbours, forward, backward);
  if (!std::isfinite(amount)) return 0;
  add_first_flow(graph, id, from, to, amount);
  return cancelled(neighbours, amount);
}

// Writes an edge's two arcs at the positions in its `ends`.
template <class Graph>
inline void list_arcs(Graph& graph, std::size_t id, int from, int to) {
  const auto& edge = graph.edges[id];
  const auto forward = static_cast<unsigned>(edge.residual[0] > 0);
  const auto backward = static_cast<unsigned>(edge.residual[1] > 0);
  const int arc = 2 * static_cast<int>(id);
  graph.lists[edge.ends[0]] = {4U * to + 2 * backward + forward, arc};
  graph.lists[edge.ends[1]] = {4U * from + 2 * forward + backward, arc + 1};
}

// A counting sort of the arcs by their tail. Calls first_flow(id, from, to) on each edge in the same sweep.
template <class Graph, class FirstFlow>
void sort_arcs(Graph& graph, const FirstFlow& first_flow) {
  graph.tree_nodes.assign(graph.nodes.size(), {kFree, kNone});
  if constexpr (Graph::kKeepsFlows) graph.flows.resize(graph.edges.size());
  graph.lists.resize(2 * graph.edges.size());
  // A node's count stands two places on, so that filling moves each start into its own place.
  graph.first_out.assign(graph.nodes.size() + 2, 0);
  for (const auto& edge : graph.edges) {
    for (const int end : edge.ends) ++graph.first_out[end + 2];
  }
  std::partial_sum(graph.first_out.begin(), graph.first_out.end(), graph.first_out.begin());
  for (std::size_t id = 0; id < graph.edges.size(); ++id) {
    auto& edge = graph.edges[id];
    const auto [from, to] = edge.ends;
    if (from == to) edge.residual = {0, 0};
    if constexpr (Graph::kKeepsFlows) graph.flows[id] = 0;
    first_flow(id, from, to);
    edge.ends = {graph.first_out[from + 1]++, graph.first_out[to + 1]++};
    list_arcs(graph, id, from, to);
  }
}

// Returns the flow that passes straight through the node.
inline double add_terminals(Excess<double>& excess, double from_source, double to_sink) {
  const double through =
      std::min(from_source + std::max(+excess.value, 0.0), to_sink + std::max(-excess.value, 0.0));
  if (through == kUnbounded<double>) return through;
  excess.add(from_source);
  excess.add(-to_sink);
  return through;
}

}  // namespace arcut::detail
