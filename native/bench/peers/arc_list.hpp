#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "cuts.hpp"

namespace arcut::bench {

// A graph with its source and sink as the last two nodes and its arcs sorted by tail, from which LEMON and
// Boost build their fastest kinds of graph.
struct ArcList {
  // Boost wants a reverse for every arc, even one of no capacity.
  ArcList(const Graph<double>& graph, bool paired) : source(graph.nodes()), sink(source + 1) {
    const auto for_each_link = [&](const auto& visit) {
      graph.for_each_node([&](int node, double from_source, double to_sink) {
        if (from_source > 0) visit(source, node, from_source, 0);
        if (to_sink > 0) visit(node, sink, to_sink, 0);
      });
      graph.for_each_edge(visit);
    };
    std::vector<int> next(sink + 2);
    for_each_link([&](int from, int to, double, double reverse_capacity) {
      ++next[from + 1];
      if (paired || reverse_capacity > 0) ++next[to + 1];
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
    for_each_link([&](int from, int to, double capacity, double reverse_capacity) {
      const int forward = add(from, to, capacity);
      if (!paired && reverse_capacity == 0) return;
      const int backward = add(to, from, reverse_capacity);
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
