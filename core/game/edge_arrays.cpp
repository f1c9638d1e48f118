#include "arcut/game/edge_arrays.hpp"

#include <string>

#include "arcut/error.hpp"
#include "flow/lists/listing.hpp"
#include "game/checks.hpp"

namespace arcut {
namespace {

using WholeArcs = detail::ArcListsOf<std::uint32_t>;

void read_nodes(WholeArcs& graph, std::span<const std::int32_t> unary, std::span<const Label> known) {
  validate_known(known, unary.size());
  graph.nodes.resize(unary.size());
  for (int node = 0; const std::int64_t term : unary) graph.nodes[node++] = {detail::Excess(term), 0};
  for (int node = 0; node < std::ssize(known); ++node) {
    if (known[node] != kUnknown)
      graph.excess(node).value = (2 * known[node] - 1) * detail::kCertain<std::int64_t>;
  }
}

template <class Index>
void read_edges(WholeArcs& graph, std::span<const Index> ends, std::span<const std::int32_t> weights) {
  const std::size_t edges = ends.size() / 2;
  if (ends.size() % 2 != 0) throw Error("each edge needs two nodes");
  if (weights.size() != 1 && weights.size() != edges)
    throw Error("weights must be one number, or one for each of the " + std::to_string(edges) + " edges");
  const int nodes = graph.size();
  graph.edges.resize(edges);
  for (std::size_t id = 0; WholeArcs::Edge & edge : graph.edges) {
    const Index a = ends[2 * id];
    const Index b = ends[2 * id + 1];
    const std::int32_t weight = weights[weights.size() == 1 ? 0 : id];
    if (a < 0 || a >= nodes || b < 0 || b >= nodes || a == b || weight < 0)
      refuse_edge(a, b, weight, id, nodes);
    edge.residual.fill(weight);
    edge.ends = {static_cast<int>(a), static_cast<int>(b)};
    ++id;
  }
}

Labelling cut_whole_arcs(detail::Ibfs<WholeArcs>& ibfs) {
  WholeArcs& graph = ibfs.graph;
  detail::sort_arcs(graph, [&](std::size_t id, int from, int to) { detail::gather(graph, id, from, to); });
  ibfs.make_roots(ibfs.whole());
  ibfs.grow_trees(ibfs.whole());
  Labelling labels(graph.size());
  for (int node = 0; Label & label : labels) label = static_cast<Label>(ibfs.is_reached(node++));
  return labels;
}

}  // namespace

template <class Index>
Labelling best_labelling(const EdgeArrays<Index>& arrays) {
  validate_size(arrays.unary.size(), arrays.ends.size() / 2);
  detail::Ibfs<WholeArcs> ibfs;
  read_nodes(ibfs.graph, arrays.unary, arrays.known);
  read_edges(ibfs.graph, arrays.ends, arrays.weights);
  return cut_whole_arcs(ibfs);
}

template Labelling best_labelling(const EdgeArrays<std::int32_t>&);
template Labelling best_labelling(const EdgeArrays<std::int64_t>&);

}  // namespace arcut
