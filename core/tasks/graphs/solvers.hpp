// Graphs of two classes are solved by exact cuts, and graphs of more by alpha-expansion and the relaxed game.
// Training and prediction choose between the two here, and nowhere else.
#pragma once

#include "arcut/tasks/graphs.hpp"
#include "learn/cutting_planes/adversary.hpp"
#include "scoring/scorer.hpp"

namespace arcut {

struct GraphSolvers {
  // Throws Error if the examples or the options do not suit these solvers.
  void (*require_trainable)(std::span<const GraphExample> examples, const GraphOptions& options);
  std::unique_ptr<Adversary> (*new_adversary)();

  GraphPrediction (*predict)(const GraphModel& model, const GraphExample& example);
  void (*score)(const GraphModel& model, const GraphExample& example, Scorer& scorer);
};

GraphSolvers solvers_for(std::size_t classes);
GraphSolvers many_class_solvers();

}  // namespace arcut
