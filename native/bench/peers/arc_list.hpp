#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "cuts/solver.hpp"

namespace arcut::bench {

// A problem with its source and sink as the last two nodes and its arcs sorted by tail, from which LEMON and
// Boost build their fastest kinds of graph.
struct ArcList {
  // Boost wants a reverse for every arc, even one of no capacity.
  ArcList(const CutProblem& problem, bool paired) : source(problem.size()), sink(source + 1) {
    const auto for_each_link = [&](const auto& visit) {
      for (int node = 0; node < source; ++node) {
        const CutProblem::Terminals& terminals = problem.nodes[node];
        if (terminals.from_source > 0) visit({source, node, terminals.from_source});
        if (terminals.to_sink > 0) visit({node, sink, terminals.to_sink});
      }
      for (const CutProblem::Link& link : problem.links) visit(link);
    };
    std::vector<int> next(sink + 2);
    for_each_link([&](const CutProblem::Link& link) {
      ++next[link.from + 1];
      if (paired || link.reverse_capacity > 0) ++next[link.to + 1];
    });
    std::partial_sum(next.begin(), next.end(), next.begin());
    ends.resize(next.back());
    capacities.resize(next.back());
    if (paired) reverses.resize(next.back());
    const auto add = [&](int from, int to, double capacity) {
      ends[next[from]] = {from, to};
      capacities[next[from]] = capacity;
      return next[from]++;
    };
    for_each_link([&](const CutProblem::Link& link) {
      const int forward = add(link.from, link.to, link.capacity);
      if (!paired && link.reverse_capacity == 0) return;
      const int backward = add(link.to, link.from, link.reverse_capacity);
      if (!paired) return;
      reverses[forward] = backward;
      reverses[backward] = forward;
    });
  }

  int source;
  int sink;
  std::vector<std::pair<int, int>> ends;
  std::vector<double> capacities;
  std::vector<int> reverses;
};

}  // namespace arcut::bench
