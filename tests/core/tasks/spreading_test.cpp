#include "features/spreading.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "arcut/random.hpp"

namespace arcut::filling {
namespace {

using Seeds = std::vector<Spreading::Seed>;

std::vector<int> nodes_between(int first, int end) {
  std::vector<int> nodes(end - first);
  std::iota(nodes.begin(), nodes.end(), first);
  return nodes;
}

std::vector<Edge> uneven_grid(int width) {
  Random random(1);
  std::vector<Edge> edges;
  for (int node = 0; node < width * width; ++node) {
    if (node % width > 0) edges.push_back({node - 1, node, random.uniform(0.1, 1)});
    if (node >= width) edges.push_back({node - width, node, random.uniform(0.1, 1)});
  }
  return edges;
}

// The share of the second of two classes, by letting the walks run out.
std::vector<double> walked_shares(int nodes, const std::vector<Edge>& edges, const Seeds& seeds,
                                  double restart) {
  std::vector<double> degrees(nodes);
  for (const auto& [a, b, weight] : edges) {
    degrees[a] += weight;
    degrees[b] += weight;
  }
  Matrix<double> arrived(nodes, 2);
  for (int step = 0; step < 6 / restart; ++step) {
    Matrix<double> next(nodes, 2);
    for (const auto [node, of_class] : seeds) next(node, of_class) = 1 / degrees[node];
    for (const auto& [a, b, weight] : edges) {
      for (const int c : {0, 1}) {
        next(a, c) += (1 - restart) * weight / degrees[a] * arrived(b, c);
        next(b, c) += (1 - restart) * weight / degrees[b] * arrived(a, c);
      }
    }
    arrived = next;
  }
  std::vector<double> shares(nodes);
  for (int node = 0; node < nodes; ++node)
    shares[node] = arrived(node, 1) / (arrived(node, 0) + arrived(node, 1));
  return shares;
}

TEST(Spreading, FallsAlongAChainAndLeavesAnIslandUndecided) {
  std::vector<Edge> edges{{9, 10, 1}};
  for (int node = 0; node < 8; ++node) edges.push_back({node, node + 1, 1});
  for (const Matrix<float>& centred_shares : Spreading(11, edges).centred_shares(
           Seeds{{0, 0}, {8, 1}}, 2, {0.2, 0.05}, nodes_between(0, 11), serial_for)) {
    for (std::size_t node = 1; node < 9; ++node)
      EXPECT_GT(centred_shares(node, 1), centred_shares(node - 1, 1));
    EXPECT_NEAR(centred_shares(4, 1), 0, 1e-3);
    EXPECT_EQ(centred_shares(10, 1), 0);
  }
}

TEST(Spreading, AgreesWithTheWalksOnSmallAndLargeGraphs) {
  for (const auto& [width, tolerance] : {std::pair(40, 0.02), std::pair(150, 0.15)}) {
    const int nodes = width * width;
    const std::vector<Edge> edges = uneven_grid(width);
    Seeds seeds;
    for (int k = 0; k < nodes / 74 * 2; ++k) seeds.push_back({37 * k, k % 2});
    const std::vector<double> shares = walked_shares(nodes, edges, seeds, 0.02);
    const Spreading spreading(nodes, edges);
    for (const std::vector<int>& wanted :
         {nodes_between(0, nodes), nodes_between(nodes / 2, nodes / 2 + 10 * width)}) {
      const Matrix<float> centred_shares =
          spreading.centred_shares(seeds, 2, {0.02, 0.002}, wanted, serial_for)[0];
      double error = 0;
      double size = 0;
      for (std::size_t k = 0; k < wanted.size(); ++k) {
        error += std::abs(centred_shares(k, 1) - (shares[wanted[k]] - 0.5));
        size += std::abs(shares[wanted[k]] - 0.5);
      }
      EXPECT_LT(error / size, tolerance);
    }
  }
}

TEST(CsrGraph, MergingSumsTheLinksBetweenGroups) {
  const std::vector<Edge> edges{{0, 1, 9}, {0, 2, 1}, {1, 2, 2}, {1, 3, 4}, {3, 4, 8}};
  const CsrGraph merged = CsrGraph(5, edges).merged(std::vector{0, 0, 1, 1, 2}, 3, 0.5F);
  Matrix<float> weights(3, 3);
  for (std::size_t group = 0; group < merged.nodes(); ++group) {
    for (const auto [other, weight] : merged.of(group)) weights(group, other) = weight;
  }
  EXPECT_EQ(merged.size(), 4);
  EXPECT_EQ(weights.values, (std::vector<float>{0, 3.5, 0, 3.5, 0, 4, 0, 4, 0}));
}

}  // namespace
}  // namespace arcut::filling
