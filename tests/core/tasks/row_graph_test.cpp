#include "arcut/tasks/row_graph.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "arcut/random.hpp"
#include "tasks/tables/spreading.hpp"

namespace arcut {
namespace {

Matrix<float> random_points(std::size_t rows, std::size_t columns) {
  Random random(1);
  Matrix<float> points(rows, columns);
  for (float& value : points.values) value = static_cast<float>(random.normal());
  return points;
}

// The share of the first points' five true neighbours that they are joined to.
double recall(const Matrix<float>& points) {
  std::set<std::pair<int, int>> joined;
  for (const Edge& edge : neighbour_edges(points, 5)) {
    EXPECT_TRUE(joined.insert(std::minmax(edge.a, edge.b)).second);
    EXPECT_GT(edge.weight, 0);
  }
  double found = 0;
  for (int a = 0; a < 100; ++a) {
    std::vector<std::pair<double, int>> others;
    for (int b = 0; b < static_cast<int>(points.rows); ++b) {
      double distance = 0;
      for (std::size_t c = 0; c < points.columns; ++c) distance += std::pow(points(a, c) - points(b, c), 2);
      others.emplace_back(distance, b);
    }
    std::partial_sort(others.begin(), others.begin() + 6, others.end());
    for (int k = 1; k <= 5; ++k) found += static_cast<double>(joined.count(std::minmax(a, others[k].second)));
  }
  return found / 500;
}

TEST(RowGraph, NeighboursAreExactForFewPointsAndCloseForMany) {
  EXPECT_EQ(recall(random_points(333, 7)), 1);
  EXPECT_GT(recall(random_points(6000, 7)), 0.95);
}

TEST(RowGraph, ItsFeaturesAreTheSlopesOfItsWeights) {
  const auto points = std::make_shared<Matrix<float>>(random_points(6, 11));
  const RowGraph graph(points, {5, 4, 3, 2, 1, 0}, random_points(6, 2), complete_edges(*points), 0.3);
  Random random(2);
  const auto drawn = [&](std::size_t count) {
    std::vector<double> values(count);
    for (double& value : values) value = random.uniform();
    return values;
  };
  const SharedWeights weights{drawn(2), drawn(12)};
  const std::vector<double> node_factors = drawn(6);
  const std::vector<double> edge_factors = drawn(15);
  Game game;
  graph.weigh(weights, game);
  SharedWeights sum{std::vector<double>(2), std::vector<double>(12)};
  graph.add_features(node_factors, edge_factors, sum);

  const auto dot = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  std::vector<double> edge_weights;
  for (const Edge& edge : game.edges) edge_weights.push_back(edge.weight);
  EXPECT_NEAR(dot(game.unary, node_factors), dot(weights.node, sum.node), 1e-9);
  EXPECT_NEAR(dot(edge_weights, edge_factors), dot(weights.edge, sum.edge), 1e-5);
}

TEST(RowGraph, AWideSparseTableKeepsItsNeighbours) {
  FeatureMatrix words{400, 100'000, {}, {}, {0}};
  for (std::uint32_t row = 0; row < words.rows; ++row) {
    for (std::uint32_t k = 0; k < 20; ++k) words.indices.push_back(row / 2 * 100 + row % 2 + k);
    words.row_starts.push_back(words.indices.size());
  }
  words.values.assign(words.indices.size(), 1);
  const Matrix<float> points = row_points(words, words);
  EXPECT_LT(points.columns, 1000);
  for (const Edge& edge : neighbour_edges(points, 1)) EXPECT_EQ(edge.a / 2, edge.b / 2);
}

TEST(Spreading, FallsAlongAChainAndLeavesAnIslandUndecided) {
  std::vector<Edge> edges{{9, 10, 1}};
  for (int node = 0; node < 8; ++node) edges.push_back({node, node + 1, 1});
  std::vector<int> known(11, -1);
  known[0] = 0;
  known[8] = 1;
  const Matrix<float> surplus = tables::Spreading(11, edges).surplus(known, 2, 0.05, serial_for);
  for (std::size_t node = 1; node < 9; ++node) EXPECT_GT(surplus(node, 1), surplus(node - 1, 1));
  EXPECT_NEAR(surplus(4, 1), 0, 1e-6);
  EXPECT_EQ(surplus(10, 1), 0);
}

}  // namespace
}  // namespace arcut
