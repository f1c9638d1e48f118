// EIBFS, Boykov and Kolmogorov's solver and pseudoflow, as tuned by Jensen, Jeppesen, Dahl and Dahl (TPAMI
// 2023). Their licences allow research use only, so they come from the folder that ARCUT_PEERS names.

// EIBFS uses this without including it.
#include <cstring>
// The solvers.
#include <reimpls/eibfs_i.h>
#include <reimpls/hpf.h>
#include <reimpls/mbk_r.h>

#include "cuts.hpp"

namespace arcut::bench {
namespace {

struct Eibfs {
  static void cut(const Graph<int>& graph, Labelling& labels) {
    reimpls::IBFSGraph<int, int, std::int64_t, std::uint32_t, std::uint32_t> solver(graph.nodes(),
                                                                                    graph.edges);
    graph.for_each_node([&](auto... node) { solver.addNode(node...); });
    graph.for_each_edge([&](auto... edge) { solver.addEdge(edge...); });
    solver.initGraph();
    solver.computeMaxFlow();
    for (int node = 0; Label & label : labels) label = solver.isNodeOnSrcSide(node++, kUnknown);
  }
};

struct TunedBk {
  static void cut(const Graph<int>& graph, Labelling& labels) {
    using Solver = reimpls::Graph2<int, int, std::int64_t, std::uint32_t, std::uint32_t>;
    Solver solver(graph.nodes(), graph.edges);
    solver.add_node(graph.nodes());
    graph.for_each_node([&](auto... node) { solver.add_tweights(node...); });
    graph.for_each_edge([&](auto... edge) { solver.add_edge(edge..., /*merge_duplicates=*/false); });
    solver.init_maxflow();
    solver.maxflow();
    for (int node = 0; Label & label : labels) label = solver.what_segment(node++) == Solver::SOURCE;
  }
};

// It has only directed arcs, and its terminals are nodes.
struct Pseudoflow {
  static void cut(const Graph<int>& graph, Labelling& labels) {
    using Solver = reimpls::Hpf<int, reimpls::LabelOrder::HIGHEST_FIRST, reimpls::RootOrder::FIFO>;
    const int source = graph.nodes();
    const int sink = source + 1;
    Solver solver(sink + 1, 2 * graph.edges + graph.nodes());
    solver.set_source(source);
    solver.set_sink(sink);
    solver.add_node(sink + 1);
    graph.for_each_node([&](int node, int from_source, int to_sink) {
      if (from_source > 0) solver.add_edge(source, node, from_source);
      if (to_sink > 0) solver.add_edge(node, sink, to_sink);
    });
    graph.for_each_edge([&](int from, int to, int forward, int backward) {
      solver.add_edge(from, to, forward);
      solver.add_edge(to, from, backward);
    });
    solver.mincut();
    for (int node = 0; Label & label : labels) label = solver.what_label(node++) == Solver::SOURCE;
  }
};

const bool kOffered = offer({
    {"cut eibfs", cut_job<int, Eibfs>},
    {"cut tuned-bk", cut_job<int, TunedBk>},
    {"cut pseudoflow", cut_job<int, Pseudoflow>},
});

}  // namespace
}  // namespace arcut::bench
