// LEMON's push-relabel solver. Only its first phase runs, since that gives the cut and its value.
#include <lemon/preflow.h>
#include <lemon/static_graph.h>

#include "peers/arc_list.hpp"

namespace arcut::bench {
namespace {

using Digraph = lemon::StaticDigraph;

struct Capacities {
  using Key = Digraph::Arc;
  using Value = double;

  double operator[](Key arc) const { return values[Digraph::index(arc)]; }

  const double* values;
};

struct Preflow {
  static void cut(const Graph<double>& graph, Labelling& labels) {
    const ArcList arcs(graph, /*paired=*/false);
    Digraph digraph;
    digraph.build(arcs.sink + 1, arcs.ends.begin(), arcs.ends.end());
    const Capacities capacities{arcs.capacities.data()};
    lemon::Preflow<Digraph, Capacities> preflow(digraph, capacities, Digraph::node(arcs.source),
                                                Digraph::node(arcs.sink));
    preflow.runMinCut();
    for (int node = 0; node < graph.nodes(); ++node) labels[node] = preflow.minCut(Digraph::node(node));
  }
};

const bool kOffered = offer({{"cut lemon-preflow", cut_job<double, Preflow>}});

}  // namespace
}  // namespace arcut::bench
