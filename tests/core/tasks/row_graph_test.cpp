#include "tasks/fill/row_graph.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "arcut/limits.hpp"
#include "arcut/random.hpp"
#include "features/neighbours.hpp"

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

TEST(RowGraph, NeighboursAreExactForFewColumns) {
  for (std::size_t columns = 1; columns <= 6; ++columns) EXPECT_EQ(recall(random_points(4100, columns)), 1);
  Matrix<float> skewed = random_points(4100, 2);
  for (float& value : skewed.values) value = std::exp(3 * value);
  EXPECT_EQ(recall(skewed), 1);
}

TEST(RowGraph, ManyEqualRowsFormNoIslands) {
  Matrix<float> points(4200, 2);
  for (std::size_t row = 0; row < points.rows; ++row) points(row, 0) = static_cast<float>(row % 3);
  const std::vector<Edge> edges = neighbour_edges(points, 10);
  std::vector<int> least(points.rows);
  std::iota(least.begin(), least.end(), 0);
  for (int round = 0; round < 20; ++round) {
    for (const auto& [a, b, weight] : edges) least[a] = least[b] = std::min(least[a], least[b]);
  }
  for (std::size_t row = 0; row < points.rows; ++row) ASSERT_EQ(least[row], row % 3);
}

TEST(RowGraph, EachRowGetsAllItsNeighboursAmongRepeatedRows) {
  for (const std::size_t columns : {2, 9}) {
    Matrix<float> points = random_points(4100, columns);
    for (float& value : points.values) value = std::round(value * 2);
    std::vector<std::size_t> degrees(points.rows);
    for (const auto& [a, b, weight] : neighbour_edges(points, kMaxNeighbours)) {
      ASSERT_NE(a, b);
      ++degrees[a];
      ++degrees[b];
    }
    EXPECT_GE(*std::min_element(degrees.begin(), degrees.end()), kMaxNeighbours);
  }
}

TEST(RowGraph, ItsFeaturesAreTheSlopesOfItsWeights) {
  const auto points = std::make_shared<Matrix<float>>(random_points(6, 11));
  const RowGraph graph(points, {5, 4, 3, 2, 1, 0}, random_points(6, 2),
                       std::make_shared<std::vector<Edge>>(complete_edges(*points)), 0.3);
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

}  // namespace
}  // namespace arcut
