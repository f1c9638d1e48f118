// The alpha-expansion of Veksler and Delong's gco-v3. Its licence allows research use only, so it comes from
// the folder that ARCUT_PEERS names.
#include <gco/GCoptimization.h>

#include "expansion.hpp"

namespace arcut::bench {
namespace {

ClassLabelling expand(GCoptimization& solver, std::vector<int>& costs, std::vector<int> distances,
                      int weight) {
  for (int& distance : distances) distance *= weight;
  solver.setDataCost(costs.data());
  solver.setSmoothCost(distances.data());
  solver.expansion(-1);
  ClassLabelling labels(solver.numSites());
  solver.whatLabel(0, solver.numSites(), labels.data());
  return labels;
}

// A grid must have four neighbours and one weight.
std::function<ClassLabelling()> gco_expansion(const ClassProblem& problem) {
  std::vector<int> costs;
  for (const int unary : problem.graph.unary) costs.push_back(-unary);
  return [&problem, costs]() mutable {
    const Graph<int>& graph = problem.graph;
    if (!graph.shape.empty()) {
      GCoptimizationGridGraph solver(graph.shape[1], graph.shape[0], problem.classes);
      return expand(solver, costs, problem.pairwise, graph.weights[0][0]);
    }
    GCoptimizationGeneralGraph solver(costs.size() / problem.classes, problem.classes);
    graph.for_each_edge([&](int a, int b, int weight, int) { solver.setNeighbors(a, b, weight); });
    return expand(solver, costs, problem.pairwise, 1);
  };
}

const bool kOffered = offer({{"expansion gco", expansion_job<gco_expansion>}});

}  // namespace
}  // namespace arcut::bench
