#include "peers/gco.hpp"

#include <gco/GCoptimization.h>

namespace arcut::bench {
namespace {

ClassLabelling expand(GCoptimization& graph, std::vector<int>& costs, int weight) {
  const int classes = graph.numLabels();
  std::vector<int> potts(static_cast<std::size_t>(classes) * classes, weight);
  for (int label = 0; label < classes; ++label) potts[label * classes + label] = 0;
  graph.setDataCost(costs.data());
  graph.setSmoothCost(potts.data());
  graph.expansion(-1);
  ClassLabelling labels(graph.numSites());
  graph.whatLabel(0, graph.numSites(), labels.data());
  return labels;
}

}  // namespace

ClassLabelling gco_expansion(const GridProblem& problem, std::vector<int>& costs) {
  GCoptimizationGridGraph graph(problem.width, problem.height, problem.classes);
  return expand(graph, costs, problem.weights[0][0]);
}

ClassLabelling gco_expansion(const PottsGame& game, std::vector<int>& costs) {
  GCoptimizationGeneralGraph graph(static_cast<int>(game.nodes()), static_cast<int>(game.classes()));
  for (const auto& [a, b, weight] : game.edges) graph.setNeighbors(a, b, static_cast<int>(weight));
  return expand(graph, costs, 1);
}

}  // namespace arcut::bench
