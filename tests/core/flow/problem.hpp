// Flow problems as plain lists, and the proof that one is solved.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "arcut/flow/max_flow.hpp"

namespace arcut {

struct Problem {
  struct Link {
    int from;
    int to;
    double forward;
    double backward;
  };
  std::vector<double> from_source;
  std::vector<double> to_sink;
  std::vector<Link> links;

  int nodes() const { return static_cast<int>(from_source.size()); }

  void load(auto& flow, double unit = 1) const {
    flow.reset(nodes(), links.size());
    for (int node = 0; node < nodes(); ++node)
      flow.add_terminal(node, from_source[node] / unit, to_sink[node] / unit);
    for (const Link& link : links)
      flow.add_edge(link.from, link.to, link.forward / unit, link.backward / unit);
  }

  double cut(const std::vector<bool>& side) const {
    double sum = 0;
    for (int node = 0; node < nodes(); ++node) sum += side[node] ? to_sink[node] : from_source[node];
    for (const Link& link : links) {
      if (side[link.from] != side[link.to]) sum += side[link.from] ? link.forward : link.backward;
    }
    return sum;
  }
};

inline std::vector<bool> source_side(const MaxFlow& flow, int nodes) {
  std::vector<bool> side(nodes);
  for (int node = 0; node < nodes; ++node) side[node] = flow.on_source_side(node);
  return side;
}

// A feasible, conserved flow that equals a cut proves both optimal.
inline void expect_certificate(const Problem& problem, const MaxFlow& flow, double value) {
  const double tolerance = 1e-11 * value;
  std::vector<double> outflow(problem.nodes());
  for (int id = 0; const Problem::Link& link : problem.links) {
    const double amount = flow.flow(id++);
    EXPECT_LE(amount, link.forward + tolerance);
    EXPECT_GE(amount, -link.backward - tolerance);
    outflow[link.from] += amount;
    outflow[link.to] -= amount;
  }
  double from_source = 0;
  for (int node = 0; node < problem.nodes(); ++node) {
    EXPECT_LE(outflow[node], problem.from_source[node] + tolerance);
    EXPECT_GE(outflow[node], -problem.to_sink[node] - tolerance);
    from_source += std::min(problem.from_source[node], problem.to_sink[node] + outflow[node]);
  }
  EXPECT_NEAR(from_source, value, tolerance);
  EXPECT_NEAR(problem.cut(source_side(flow, problem.nodes())), value, tolerance);
}

}  // namespace arcut
