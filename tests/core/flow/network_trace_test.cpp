#include "arcut/flow/network_trace.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

using ::testing::ElementsAre;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// With loops, parallel and opposite arcs, and arcs into the source and out of the sink.
Network random_network(Random& random) {
  Network network{.nodes = 2 + static_cast<int>(random.below(14)), .source = 1, .sink = 0};
  const auto node = [&] { return static_cast<int>(random.below(network.nodes)); };
  const double unit = random.chance(0.5) ? 1 : 0.1;
  network.arcs.resize(random.below(70));
  for (Network::Arc& arc : network.arcs) arc = {node(), node(), unit * static_cast<double>(random.below(9))};
  return network;
}

// The fewest hops from the source to the sink in the residual network; the number of nodes if there is no
// way.
int distance(const Network& network, const NetworkFlow& flow) {
  std::vector<int> hops(network.nodes, network.nodes);
  hops[network.source] = 0;
  for (int round = 0; round < network.nodes; ++round) {
    for (std::size_t arc = 0; arc < network.arcs.size(); ++arc) {
      const auto& [from, to, capacity] = network.arcs[arc];
      if (flow.spare[arc] > 0) hops[to] = std::min(hops[to], hops[from] + 1);
      if (flow.flows[arc] > 0) hops[from] = std::min(hops[from], hops[to] + 1);
    }
  }
  return hops[network.sink];
}

void expect_flow(const Network& network, const NetworkFlow& flow) {
  std::vector<double> excess(network.nodes);
  excess[network.source] = flow.value;
  excess[network.sink] = -flow.value;
  for (std::size_t arc = 0; arc < network.arcs.size(); ++arc) {
    const auto& [from, to, capacity] = network.arcs[arc];
    EXPECT_GE(std::min(flow.flows[arc], flow.spare[arc]), 0);
    EXPECT_NEAR(flow.flows[arc] + flow.spare[arc], capacity, 1e-12);
    excess[from] -= flow.flows[arc];
    excess[to] += flow.flows[arc];
  }
  EXPECT_THAT(excess, ::testing::Each(::testing::DoubleNear(0, 1e-12)));
}

void expect_shortest_path(const Network& network, const NetworkFlow& before, const AugmentingPath& path) {
  ASSERT_EQ(static_cast<int>(path.hops.size()), distance(network, before));
  ASSERT_EQ(path.nodes.size(), path.hops.size() + 1);
  EXPECT_EQ(path.nodes.front(), network.source);
  EXPECT_EQ(path.nodes.back(), network.sink);
  double bottleneck = kInfinity;
  for (std::size_t k = 0; k < path.hops.size(); ++k) {
    const auto& [arc, backward, residual] = path.hops[k];
    EXPECT_EQ(network.arcs[arc].from, path.nodes[backward ? k + 1 : k]);
    EXPECT_EQ(network.arcs[arc].to, path.nodes[backward ? k : k + 1]);
    bottleneck = std::min(bottleneck, residual);
  }
  EXPECT_NEAR(path.amount, bottleneck, 1e-12);
}

TEST(NetworkTrace, TakesShortestPathsUntilTheFlowFillsTheCut) {
  Random random(1);
  int backward_hops = 0;
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Network network = random_network(random);
    const NetworkTrace trace = trace_network(network);
    NetworkFlow flow = trace.start;
    for (const AugmentingPath& path : trace.paths) {
      expect_shortest_path(network, flow, path);
      flow = path.after;
      expect_flow(network, flow);
      for (const AugmentingPath::Hop& hop : path.hops) backward_hops += hop.backward ? 1 : 0;
    }
    EXPECT_EQ(distance(network, flow), network.nodes);
    double capacity = 0;
    for (const int arc : trace.cut_arcs) capacity += network.arcs[arc].capacity;
    EXPECT_NEAR(flow.value, capacity, 1e-12);
    EXPECT_NEAR(trace.cut.flow, capacity, 1e-12);
  }
  EXPECT_GT(backward_hops, 0);
}

TEST(NetworkTrace, CrossesArcsWithNoLimit) {
  const NetworkTrace trace = trace_network({4, 0, 3, {{0, 1, kInfinity}, {1, 2, 2.5}, {2, 3, kInfinity}}});
  ASSERT_EQ(trace.paths.size(), 1U);
  EXPECT_THAT(trace.paths[0].after.flows, ElementsAre(2.5, 2.5, 2.5));
  EXPECT_THAT(trace.paths[0].after.spare, ElementsAre(kInfinity, 0, kInfinity));
  EXPECT_THAT(trace.cut_arcs, ElementsAre(1));
}

TEST(NetworkTrace, RefusesWhatHasNoMaximum) {
  EXPECT_THROW(trace_network({2, 0, 1, {{0, 1, kInfinity}}}), Error);
  EXPECT_THROW(trace_network({2, 0, 1, {{0, 2, 1}}}), Error);
  EXPECT_THROW(trace_network({2, 0, 0, {}}), Error);
}

}  // namespace
}  // namespace arcut
