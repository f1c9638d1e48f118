#include "arcut/flow/max_flow.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "arcut/error.hpp"
#include "arcut/flow/network.hpp"
#include "arcut/random.hpp"
#include "problem.hpp"

namespace arcut {
namespace {

using ::testing::ElementsAre;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class Draw>
Problem random_problem(Random& random, std::size_t most_nodes, const Draw& capacity) {
  const std::size_t nodes = 1 + random.below(most_nodes);
  const auto sometimes = [&] { return random.chance(0.6) ? capacity() : 0.0; };
  const auto node = [&] { return static_cast<int>(random.below(nodes)); };
  Problem problem;
  for (std::size_t i = 0; i < nodes; ++i) {
    problem.from_source.push_back(sometimes());
    problem.to_sink.push_back(sometimes());
  }
  for (std::size_t i = random.below(4 * nodes); i > 0; --i) {
    problem.links.push_back({node(), node(), random.chance(0.03) ? kInfinity : capacity(), sometimes()});
  }
  return problem;
}

// A thin graph with few terminals, so that paths are long and levels change often.
Problem long_problem(Random& random, int nodes) {
  const auto capacity = [&](std::size_t most) { return static_cast<double>(random.below(most)); };
  const double share = std::pow(10, random.uniform(-2.5, -0.5));
  const double narrowest = 1 + capacity(300);
  Problem problem;
  for (int node = 0; node < nodes; ++node) {
    problem.from_source.push_back(node == 0 || random.chance(share / 4) ? capacity(300) : 0);
    problem.to_sink.push_back(random.chance(share) ? capacity(30) : 0);
    if (node > 0) problem.links.push_back({node - 1, node, narrowest + capacity(50), capacity(50)});
    const int back = node - static_cast<int>(random.below(5));
    if (back >= 0 && random.chance(0.5)) problem.links.push_back({back, node, capacity(9), capacity(9)});
  }
  return problem;
}

TEST(MaxFlow, IsConservedAndEqualsTheCutAtAnyScale) {
  Random random(1);
  MaxFlow flow;
  for (int trial = 0; trial < 1500; ++trial) {
    const double decades = trial % 2 == 0 ? 1 : 30;
    const Problem problem =
        random_problem(random, 60, [&] { return std::pow(10, random.uniform(-decades, decades)); });
    problem.load(flow);
    const double value = flow.solve();
    expect_certificate(problem, flow, value);
  }
}

TEST(MaxFlow, TakesTheSmallestSourceSide) {
  Random random(2);
  MaxFlow flow;
  for (int trial = 0; trial < 500; ++trial) {
    const Problem problem = random_problem(random, 8, [&] { return static_cast<double>(random.below(4)); });
    std::vector<bool> smallest;
    for (unsigned bits = 0; bits < 1U << static_cast<unsigned>(problem.nodes()); ++bits) {
      std::vector<bool> side(problem.nodes());
      for (unsigned node = 0; node < side.size(); ++node) side[node] = ((bits >> node) & 1U) != 0;
      if (bits == 0 || problem.cut(side) < problem.cut(smallest)) smallest = side;
    }
    problem.load(flow);
    EXPECT_EQ(flow.solve(), problem.cut(smallest));
    EXPECT_EQ(source_side(flow, problem.nodes()), smallest);
  }
}

TEST(MaxFlow, CutsDecimalsAsItCutsWholeNumbers) {
  Random random(3);
  MaxFlow exact;
  MaxFlow rounded;
  for (int trial = 0; trial < 3000; ++trial) {
    const Problem problem = random_problem(random, 40, [&] { return static_cast<double>(random.below(12)); });
    problem.load(exact);
    problem.load(rounded, 10);
    EXPECT_NEAR(rounded.solve(), exact.solve() / 10, 1e-12);
    ASSERT_EQ(source_side(rounded, problem.nodes()), source_side(exact, problem.nodes()));
  }
}

TEST(MaxFlow, ContinuesAfterTerminalsChange) {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const auto capacity = [&] { return random.uniform(); };
    Problem problem = random_problem(random, 50, capacity);
    MaxFlow flow;
    problem.load(flow);
    flow.solve();
    for (int change = 0; change < 5; ++change) {
      const int node = static_cast<int>(random.below(problem.nodes()));
      const double from_source = 3 * capacity();
      const double to_sink = 3 * capacity();
      problem.from_source[node] += from_source;
      problem.to_sink[node] += to_sink;
      flow.add_terminal(node, from_source, to_sink);
      const double value = flow.solve();
      expect_certificate(problem, flow, value);
    }
  }
}

TEST(MaxFlow, ContinuesToTheSidesOfAFreshSolveForThousandsOfRounds) {
  Random random(6);
  MaxFlow flow;
  MaxFlow fresh;
  for (int trial = 0; trial < 40; ++trial) {
    const auto capacity = [&] { return static_cast<double>(random.below(20)); };
    Problem problem = trial % 2 == 0 ? random_problem(random, 60, capacity) : long_problem(random, 100);
    const bool keeps_flows = trial % 4 < 2;
    problem.load(flow);
    for (int round = 0; round < 300; ++round) {
      for (std::size_t change = random.below(6); change > 0; --change) {
        const int node = static_cast<int>(random.below(problem.nodes()));
        const double from_source = capacity();
        const double to_sink = capacity();
        problem.from_source[node] += from_source;
        problem.to_sink[node] += to_sink;
        flow.add_terminal(node, from_source, to_sink);
      }
      problem.load(fresh);
      ASSERT_EQ(keeps_flows || round == 0 ? flow.solve() : flow.cut(), fresh.solve());
      ASSERT_EQ(source_side(flow, problem.nodes()), source_side(fresh, problem.nodes()));
    }
    if (keeps_flows) expect_certificate(problem, flow, flow.solve());
  }
}

void expect_cut_as_solved(const Problem& problem, double unit) {
  MaxFlow flow;
  MaxFlow cut;
  problem.load(flow);
  problem.load(cut, unit);
  const double value = flow.solve();
  expect_certificate(problem, flow, value);
  EXPECT_NEAR(cut.cut(), value / unit, 1e-11 * value / unit);
  ASSERT_EQ(source_side(cut, problem.nodes()), source_side(flow, problem.nodes()));
}

TEST(MaxFlow, SettlingNodesChangesNeitherValueNorTies) {
  Random random(7);
  for (int trial = 0; trial < 3000; ++trial) {
    Problem problem = random_problem(random, 40, [&] { return static_cast<double>(random.below(6)); });
    const auto strength = static_cast<double>(1 + random.below(8));
    for (double& capacity : problem.from_source) capacity *= strength;
    for (double& capacity : problem.to_sink) capacity *= strength;
    if (trial % 3 == 0) problem.to_sink.back() = kInfinity;
    expect_cut_as_solved(problem, trial % 2 == 0 ? 1 : 10);
  }
}

TEST(MaxFlow, SettlesNodesAtAnyScale) {
  Random random(8);
  MaxFlow flow;
  for (int trial = 0; trial < 1500; ++trial) {
    Problem problem = random_problem(random, 90, [&] { return std::pow(10, random.uniform(-30, 30)); });
    for (int node = 3; node < problem.nodes() && trial % 2 == 0; ++node) {
      problem.from_source[node] = problem.to_sink[node] = 0;
    }
    problem.load(flow);
    const double value = flow.solve();
    problem.load(flow);
    EXPECT_NEAR(flow.cut(), value, 1e-11 * value);
    EXPECT_NEAR(problem.cut(source_side(flow, problem.nodes())), value, 1e-11 * value);
  }
}

TEST(MaxFlow, CutsAlongLongPathsAsItSolves) {
  Random random(9);
  for (int trial = 0; trial < 300; ++trial) {
    expect_cut_as_solved(long_problem(random, 1000), trial % 2 == 0 ? 1 : 10);
  }
}

TEST(MaxFlow, CutsChainsOfEqualCapacitiesBetweenTwoStrongNodes) {
  Random random(10);
  for (int trial = 0; trial < 2000; ++trial) {
    constexpr int kNodes = 60;
    Problem problem{std::vector<double>(kNodes), std::vector<double>(kNodes), {}};
    problem.from_source.front() = trial % 3 == 0 ? kInfinity : 100;
    problem.to_sink.back() = 100;
    problem.to_sink[random.below(kNodes)] += 1;
    for (int node = 1; node < kNodes; ++node) {
      problem.links.push_back(
          {node - 1, node, random.chance(0.97) ? 3.0 : 2.0, static_cast<double>(random.below(2))});
      if (random.chance(0.1)) problem.links.push_back({node, static_cast<int>(random.below(kNodes)), 1, 0});
    }
    expect_cut_as_solved(problem, trial % 2 == 0 ? 1 : 10);
  }
}

TEST(MaxFlow, KeepsNoFlowsAfterACut) {
  MaxFlow flow(2);
  flow.add_edge(0, 1, 1);
  flow.add_terminal(0, 5, 0);
  flow.add_terminal(1, 0, 5);
  EXPECT_EQ(flow.cut(), 1);
  EXPECT_EQ(flow.solve(), 1);
  EXPECT_THROW(flow.flow(0), Error);
  EXPECT_THROW(flow.excess(0), Error);
  EXPECT_THROW(flow.add_terminal(0, 1, 0), Error);
  EXPECT_THROW(flow.add_edge(0, 1, 1), Error);
}

TEST(MaxFlow, KeepsNoFlowsAfterACutThatContinuedASolve) {
  MaxFlow flow(2);
  flow.add_edge(0, 1, 3);
  flow.add_terminal(0, 5, 0);
  EXPECT_EQ(flow.solve(), 0);
  flow.add_terminal(1, 0, 2);
  EXPECT_EQ(flow.cut(), 2);
  EXPECT_THROW(flow.flow(0), Error);
  FlowTrace trace;
  EXPECT_THROW(flow.solve(&trace), Error);
}

TEST(MaxFlow, TraceAddsUpToTheFlowAlongLongerAndLongerPaths) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Problem problem = trial % 2 == 0 ? random_problem(random, 20, [&] { return random.uniform(); })
                                           : long_problem(random, 80);
    MaxFlow flow;
    problem.load(flow);
    FlowTrace trace;
    flow.solve(&trace);
    std::vector<double> traced(problem.links.size());
    std::size_t length = 0;
    for (const FlowPhase& phase : trace) {
      ASSERT_EQ(phase.paths.empty(), &phase == &trace.back());
      if (!phase.paths.empty()) {
        EXPECT_GT(phase.paths.front().nodes.size(), length);
        length = phase.paths.front().nodes.size();
      }
      for (const FlowPath& path : phase.paths) {
        EXPECT_TRUE(path.fills_source || path.fills_sink || !path.saturated.empty());
        EXPECT_EQ(path.nodes.size(), phase.paths.front().nodes.size());
        for (std::size_t k = 0; k < path.nodes.size(); ++k) {
          const int level = phase.levels[path.nodes[k]];
          EXPECT_EQ(level >= 0 ? level : std::ssize(path.edges) - phase.sink_levels[path.nodes[k]], k);
        }
        for (std::size_t k = 0; k < path.edges.size(); ++k) {
          traced[path.edges[k]] +=
              problem.links[path.edges[k]].from == path.nodes[k] ? path.amount : -path.amount;
        }
      }
    }
    for (int id = 0; id < static_cast<int>(traced.size()); ++id)
      EXPECT_NEAR(traced[id], flow.flow(id), 1e-12);
    for (int node = 0; node < problem.nodes(); ++node) {
      EXPECT_EQ(trace.back().levels[node] >= 0, flow.on_source_side(node));
    }
  }
}

TEST(MaxFlow, RefusesBadEdges) {
  MaxFlow flow(2);
  EXPECT_THROW(flow.add_edge(0, 2, 1), Error);
  EXPECT_THROW(flow.add_edge(0, 1, -1), Error);
  EXPECT_THROW(flow.add_terminal(0, std::nan(""), 0), Error);
  flow.solve();
  EXPECT_THROW(flow.add_edge(0, 1, 1), Error);
}

TEST(Network, SolvesAPathOf100000Nodes) {
  Network path{100000, 0, 99999, {}};
  for (int node = 1; node < path.nodes; ++node)
    path.arcs.push_back({node - 1, node, node == 60000 ? 0.5 : 2});
  const NetworkCut cut = minimum_cut(path);
  EXPECT_EQ(cut.flow, 0.5);
  EXPECT_EQ(cut.source_side.size(), 60000);
}

TEST(Network, KeepsTinyCapacitiesBesideHugeOnes) {
  const NetworkCut cut =
      minimum_cut({5, 0, 4, {{0, 1, kInfinity}, {1, 2, 1e30}, {2, 3, 1e-30}, {3, 4, 1e30}}});
  EXPECT_EQ(cut.flow, 1e-30);
  EXPECT_THAT(cut.source_side, ElementsAre(0, 1, 2));
}

TEST(Network, TellsLargeWholeNumbersApart) {
  const NetworkCut cut = minimum_cut({4, 0, 3, {{0, 1, 1e15 + 2}, {1, 2, 1e15 + 1}, {2, 3, 1e15}}});
  EXPECT_EQ(cut.flow, 1e15);
  EXPECT_THAT(cut.source_side, ElementsAre(0, 1, 2));
}

TEST(Network, RefusesAnUnboundedFlow) {
  EXPECT_THROW(minimum_cut({4, 0, 3, {{0, 1, kInfinity}, {1, 2, kInfinity}, {2, 3, kInfinity}}}), Error);
  EXPECT_THROW(minimum_cut({3, 0, 2, {{0, 1, kInfinity}, {1, 2, kInfinity}}}), Error);
}

}  // namespace
}  // namespace arcut
