// Flows that travel far, which pseudoflow moves in bulk. --gtest_random_seed=N draws other graphs.
#include <cmath>
#include <limits>

#include "arcut/random.hpp"
#include "flow/lists/listing.hpp"
#include "problem.hpp"

namespace arcut {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Each node has a few edges into the next layer, of which some are parallel and some two-way. The first layer
// is fed and the last drained. A few other nodes may have terminals too.
template <class Draw>
Problem layered_problem(Random& random, const Draw& capacity) {
  const int width = 2 + static_cast<int>(random.below(10));
  const int nodes = width * (40 + static_cast<int>(random.below(60)));
  const double share = random.chance(0.5) ? 0 : 0.01;
  Problem problem;
  for (int node = 0; node < nodes; ++node) {
    problem.from_source.push_back(node < width || random.chance(share) ? 4 * capacity() : 0);
    problem.to_sink.push_back(node >= nodes - width || random.chance(share) ? 4 * capacity() : 0);
    for (int edge = 0; edge < 3 && node < nodes - width; ++edge) {
      const int next = (node / width + 1) * width + static_cast<int>(random.below(width));
      problem.links.push_back({node, next, capacity(), random.chance(0.5) ? capacity() : 0});
    }
  }
  return problem;
}

Problem whole_problem(Random& random) {
  const std::size_t widest = random.chance(0.5) ? 6 : 1000;  // small numbers make ties
  return layered_problem(random, [&] { return static_cast<double>(1 + random.below(widest)); });
}

// The value of a conserved flow, which takes no turn of pseudoflow. Its certificate is checked.
double solved(const Problem& problem, MaxFlow& flow) {
  problem.load(flow);
  const double value = flow.solve();
  expect_certificate(problem, flow, value);
  return value;
}

TEST(LongFlow, PseudoflowAloneSendsAMaximumFlow) {
  Random random(1 + GTEST_FLAG_GET(random_seed));
  MaxFlow flow;
  for (int trial = 0; trial < 100; ++trial) {
    const Problem problem = whole_problem(random);
    detail::Ibfs<detail::ArcLists> ibfs;
    double direct = 0;
    for (int node = 0; node < problem.nodes(); ++node) {
      ibfs.graph.nodes.push({detail::Excess(problem.from_source[node] - problem.to_sink[node]), 0});
      direct += std::min(problem.from_source[node], problem.to_sink[node]);
    }
    for (const auto& [from, to, forward, backward] : problem.links)
      ibfs.graph.edges.push({{forward, backward}, {from, to}});
    detail::sort_arcs(ibfs.graph, [](std::size_t, int, int) {});
    ibfs.make_roots(ibfs.whole());
    const double gained = detail::Pseudoflow(ibfs.graph).run(ibfs.whole(), 0, 1000);
    ASSERT_EQ(direct + gained, solved(problem, flow)) << trial;
  }
}

TEST(LongFlow, CutsWholeNumbersAndTenthsWithTheSameTies) {
  Random random(2 + GTEST_FLAG_GET(random_seed));
  MaxFlow flow;
  MaxFlow cut;
  for (int trial = 0; trial < 200; ++trial) {
    const Problem problem = whole_problem(random);
    const double value = solved(problem, flow);
    for (const double unit : {1, 10}) {
      problem.load(cut, unit);
      ASSERT_NEAR(cut.cut() * unit, value, 1e-11 * value) << trial;
      ASSERT_EQ(source_side(cut, problem.nodes()), source_side(flow, problem.nodes())) << trial;
    }
  }
}

TEST(LongFlow, CutsAtAnyScaleAndBesideInfinities) {
  Random random(3 + GTEST_FLAG_GET(random_seed));
  MaxFlow flow;
  for (int trial = 0; trial < 300; ++trial) {
    const double decades = trial % 3 == 0 ? 1 : random.uniform(1, 30);
    Problem problem =
        layered_problem(random, [&] { return std::pow(10, random.uniform(-decades, decades)); });
    if (trial % 2 == 0) {
      problem.from_source.front() = problem.to_sink.back() = kInfinity;
      for (Problem::Link& link : problem.links) link.forward += random.chance(0.1) ? kInfinity : 0;
    }
    const double value = solved(problem, flow);
    problem.load(flow);
    ASSERT_NEAR(flow.cut(), value, 1e-11 * value) << trial;
    ASSERT_NEAR(problem.cut(source_side(flow, problem.nodes())), value, 1e-11 * value) << trial;
  }
}

TEST(LongFlow, ContinuesAfterTerminalsChange) {
  Random random(4 + GTEST_FLAG_GET(random_seed));
  MaxFlow fresh;
  MaxFlow cut;
  for (int trial = 0; trial < 50; ++trial) {
    Problem problem = whole_problem(random);
    std::vector<double> from_source(problem.nodes());
    problem.from_source.swap(from_source);
    solved(problem, cut);
    for (int round = 0; round < 4; ++round) {
      for (int node = 0; node < problem.nodes(); ++node) {
        if (from_source[node] == 0) continue;
        problem.from_source[node] += from_source[node];
        cut.add_terminal(node, from_source[node], 0);
      }
      ASSERT_EQ(cut.cut(), solved(problem, fresh)) << trial;
      ASSERT_EQ(source_side(cut, problem.nodes()), source_side(fresh, problem.nodes())) << trial;
    }
  }
}

// The even nodes are one copy of a graph, and the odd nodes another.
TEST(LongFlow, SplitsOnePartAtATime) {
  Random random(5 + GTEST_FLAG_GET(random_seed));
  MaxFlow flow;
  for (int trial = 0; trial < 50; ++trial) {
    const Problem problem = whole_problem(random);
    detail::ListFlow both;
    both.reset(2 * problem.nodes(), 0);
    for (const int copy : {0, 1}) {
      for (int node = 0; node < problem.nodes(); ++node)
        both.add_terminal(2 * node + copy, problem.from_source[node], problem.to_sink[node]);
      for (const auto& [from, to, forward, backward] : problem.links)
        both.add_edge(2 * from + copy, 2 * to + copy, forward, backward);
    }
    solved(problem, flow);
    for (const int copy : {1, 0}) {
      std::vector<int> part(problem.nodes());
      for (int node = 0; node < problem.nodes(); ++node) part[node] = 2 * node + copy;
      std::vector<bool> side(problem.nodes());
      for (const int node : std::span(part).first(both.split(part, 0))) side[node / 2] = true;
      ASSERT_EQ(side, source_side(flow, problem.nodes())) << trial;
    }
  }
}

}  // namespace
}  // namespace arcut
