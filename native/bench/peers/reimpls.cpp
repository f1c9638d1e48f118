#include "peers/reimpls.hpp"

// EIBFS uses this without including it.
#include <cstring>
// The solvers.
#include <reimpls/eibfs_i.h>
#include <reimpls/hpf.h>
#include <reimpls/mbk_r.h>

#include <algorithm>

namespace arcut::bench {

Labelling eibfs_cut(const GridProblem& problem) {
  reimpls::IBFSGraph<int, int, std::int64_t, std::uint32_t, std::uint32_t> graph(problem.cells(),
                                                                                 problem.edges);
  for (int cell = 0; const int unary : problem.unary)
    graph.addNode(cell++, std::max(unary, 0), std::max(-unary, 0));
  problem.for_each_edge([&](int a, int b, int weight) { graph.addEdge(a, b, weight, weight); });
  graph.initGraph();
  graph.computeMaxFlow();
  Labelling labels(problem.cells());
  for (int cell = 0; Label & label : labels)
    label = static_cast<Label>(graph.isNodeOnSrcSide(cell++, kUnknown));
  return labels;
}

Labelling tuned_bk_cut(const GridProblem& problem) {
  using Graph = reimpls::Graph2<int, int, std::int64_t, std::uint32_t, std::uint32_t>;
  Graph graph(problem.cells(), problem.edges);
  graph.add_node(problem.cells());
  for (int cell = 0; const int unary : problem.unary)
    graph.add_tweights(cell++, std::max(unary, 0), std::max(-unary, 0));
  problem.for_each_edge(
      [&](int a, int b, int weight) { graph.add_edge(a, b, weight, weight, /*merge_duplicates=*/false); });
  graph.init_maxflow();
  graph.maxflow();
  Labelling labels(problem.cells());
  for (int cell = 0; Label & label : labels)
    label = static_cast<Label>(graph.what_segment(cell++) == Graph::SOURCE);
  return labels;
}

// It has only directed arcs, and its terminals are nodes.
Labelling pseudoflow_cut(const GridProblem& problem) {
  using Graph = reimpls::Hpf<int, reimpls::LabelOrder::HIGHEST_FIRST, reimpls::RootOrder::FIFO>;
  const int source = problem.cells();
  const int sink = source + 1;
  Graph graph(sink + 1, 2 * problem.edges + problem.cells());
  graph.set_source(source);
  graph.set_sink(sink);
  graph.add_node(sink + 1);
  for (int cell = 0; cell < problem.cells(); ++cell) {
    if (problem.unary[cell] > 0) graph.add_edge(source, cell, problem.unary[cell]);
    if (problem.unary[cell] < 0) graph.add_edge(cell, sink, -problem.unary[cell]);
  }
  problem.for_each_edge([&](int a, int b, int weight) {
    graph.add_edge(a, b, weight);
    graph.add_edge(b, a, weight);
  });
  graph.mincut();
  Labelling labels(problem.cells());
  for (int cell = 0; Label & label : labels)
    label = static_cast<Label>(graph.what_label(cell++) == Graph::SOURCE);
  return labels;
}

}  // namespace arcut::bench
