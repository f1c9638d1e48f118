#include "tasks/fill/row_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/random.hpp"
#include "base/simd/vectors.hpp"
#include "features/scaling.hpp"

namespace arcut {
namespace {

constexpr std::uint64_t kMostDenseCells = 1U << 25U;
constexpr std::size_t kHashedColumns = 256;

template <class Value>
Value inverse_distance(Value a, Value b, float deviations) {
  return 1 / (1 + deviations * larger(a - b, b - a));
}

// Signed feature hashing.
std::vector<float> hashed_values(const FeatureMatrix& rows) {
  Matrix<float> points(rows.rows, kHashedColumns);
  for (std::size_t r = 0; r < rows.rows; ++r) {
    const FeatureRow x = rows.row(r);
    for (std::size_t k = 0; k < x.size; ++k) {
      const std::uint64_t hash = Random(x.column(k)).next();
      points(r, hash / 2 % kHashedColumns) += hash % 2 == 0 ? x.values[k] : -x.values[k];
    }
  }
  return std::move(points.values);
}

bool needs_hashing(const FeatureMatrix& features) {
  return features.columns > kHashedColumns &&
         std::uint64_t{features.rows} * features.columns > kMostDenseCells && is_mostly_zero(features);
}

Matrix<float> points_of(FeatureMatrix rows, bool hashed) {
  Matrix<float> points(0, hashed ? kHashedColumns : rows.columns);
  points.rows = rows.rows;
  points.values = hashed ? hashed_values(rows) : with_layout(std::move(rows), /*sparse=*/false).values;
  return points;
}

}  // namespace

Matrix<float> row_points(const FeatureMatrix& features, const FeatureMatrix& reference, bool robust) {
  const bool hashed = needs_hashing(reference);
  const ScalingKind kind = hashed ? ScalingKind::kUnitRows : ScalingKind::kStandard;
  const Scaling scaling =
      robust ? fit_scaling(reference, kind, hashed) : fit_plain_scaling(reference, kind, hashed);
  return points_of(scaled(features, scaling), hashed);
}

Matrix<float> unit_row_points(const FeatureMatrix& features) {
  const Scaling scaling = fit_scaling(features, ScalingKind::kUnitRows, /*sparse=*/true);
  return points_of(scaled(features, scaling), needs_hashing(features));
}

RowGraph::RowGraph(std::shared_ptr<const Matrix<float>> points, std::vector<std::size_t> rows,
                   Matrix<float> node_features, std::shared_ptr<const std::vector<Edge>> edges,
                   double edge_scale)
    : points_(std::move(points)),
      rows_(std::move(rows)),
      node_features_(std::move(node_features)),
      edges_(std::move(edges)),
      edge_scale_(edge_scale),
      deviations_(std::sqrt(static_cast<float>(std::max<std::size_t>(points_->columns, 1)))) {}

void RowGraph::weigh(const SharedWeights& weights, Game& game) const {
  game.unary.resize(rows_.size());
  for (std::size_t node = 0; node < rows_.size(); ++node) {
    const std::span<const float> features = node_features_.row(node);
    game.unary[node] = std::inner_product(features.begin(), features.end(), weights.node.begin(), 0.0);
  }
  game.edges.resize(edges_->size());
  const bool unused =
      std::all_of(weights.edge.begin() + 1, weights.edge.end(), [](double weight) { return weight == 0; });
  const std::size_t columns = unused ? 0 : points_->columns;
  const std::size_t vectors = (columns + kSimdWidth - 1) / kSimdWidth;
  std::vector<Float4> by_column(vectors);
  for (std::size_t c = 0; c < columns; ++c)
    by_column[c / kSimdWidth][c % kSimdWidth] = static_cast<float>(weights.edge[c + 1] / deviations_);
  // In the nodes' order, which keeps an edge's ends close in memory.
  Matrix<Float4> places(rows_.size(), vectors);
  for (std::size_t node = 0; vectors > 0 && node < rows_.size(); ++node)
    std::memcpy(places.row(node).data(), points_->row(rows_[node]).data(), columns * sizeof(float));
  for (std::size_t id = 0; id < game.edges.size(); ++id) {
    const auto& [a, b, similarity] = (*edges_)[id];
    Float4 sums{};
    for (std::size_t q = 0; q < vectors; ++q)
      sums += by_column[q] * inverse_distance(places(a, q), places(b, q), deviations_);
    game.edges[id] = {a, b, edge_scale_ * (similarity * weights.edge[0] + sum_of(sums))};
  }
}

void RowGraph::add_features(std::span<const double> node_factors, std::span<const double> edge_factors,
                            SharedWeights& sum) const {
  for (std::size_t node = 0; node < rows_.size(); ++node) {
    for (std::size_t k = 0; node_factors[node] != 0 && k < node_features_.columns; ++k) {
      sum.node[k] += node_factors[node] * node_features_(node, k);
    }
  }
  double* by_column = sum.edge.data() + 1;
  for (std::size_t id = 0; id < edges_->size(); ++id) {
    if (edge_factors[id] == 0) continue;
    const Edge& edge = (*edges_)[id];
    sum.edge[0] += edge_scale_ * edge_factors[id] * edge.weight;
    const double factor = edge_scale_ * edge_factors[id] / deviations_;
    const float* a = points_->row(rows_[edge.a]).data();
    const float* b = points_->row(rows_[edge.b]).data();
    for (std::size_t c = 0; c < points_->columns; ++c)
      by_column[c] += factor * inverse_distance(a[c], b[c], deviations_);
  }
}

}  // namespace arcut
