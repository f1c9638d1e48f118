// LEMON's push-relabel solver. Only its first phase runs, since that gives the cut and its value.
#include <lemon/preflow.h>
#include <lemon/static_graph.h>

#include "peers/arc_list.hpp"

namespace arcut::bench {
namespace {

using Graph = lemon::StaticDigraph;

struct Capacities {
  using Key = Graph::Arc;
  using Value = double;

  double operator[](Key arc) const { return values[Graph::index(arc)]; }

  const double* values;
};

class PreflowSolver : public CutSolver {
 public:
  double solve(const CutProblem& problem, Sides& sides) override {
    const ArcList arcs(problem, /*paired=*/false);
    Graph graph;
    graph.build(arcs.sink + 1, arcs.ends.begin(), arcs.ends.end());
    const Capacities capacities{arcs.capacities.data()};
    lemon::Preflow<Graph, Capacities> preflow(graph, capacities, Graph::node(arcs.source),
                                              Graph::node(arcs.sink));
    preflow.runMinCut();
    for (int node = 0; node < problem.size(); ++node) sides[node] = preflow.minCut(Graph::node(node));
    return preflow.flowValue();
  }
};

}  // namespace

std::unique_ptr<CutSolver> lemon_preflow_solver() {
  return std::make_unique<PreflowSolver>();
}

}  // namespace arcut::bench
