// The job of alpha-expansion, to convergence.
#pragma once

#include <cmath>

#include "arcut/game/potts.hpp"
#include "graph.hpp"

namespace arcut::bench {

// An edge costs its weight times the distance between the classes of its ends.
struct ClassProblem {
  Graph<std::int32_t> graph;
  int classes = 0;
  std::vector<std::int32_t> pairwise;  // the distances, as a table of classes × classes
};

// Given a problem, this puts it into the solver's form and returns the work to time.
using Expander = std::function<ClassLabelling()> (*)(const ClassProblem&);

// The answer is the energy: the potential, negated.
template <Expander Prepare>
Job expansion_job(const Arguments& arguments) {
  const auto pairwise = read_array<std::int32_t>(arguments, "pairwise");
  const auto classes = static_cast<int>(std::lround(std::sqrt(pairwise.size())));
  const auto problem =
      std::make_shared<ClassProblem>(ClassProblem{read_graph<std::int32_t>(arguments), classes, pairwise});
  const auto labels = std::make_shared<ClassLabelling>();
  const auto answers = [=] {
    double energy = 0;
    for (int node = 0; const int label : *labels) energy -= problem->graph.unary[node++ * classes + label];
    problem->graph.for_each_edge([&](int a, int b, double weight, double) {
      energy += weight * pairwise[(*labels)[a] * classes + (*labels)[b]];
    });
    return Answers{{"energy", energy}};
  };
  return {[labels, expand = Prepare(*problem)] { *labels = expand(); }, answers};
}

}  // namespace arcut::bench
