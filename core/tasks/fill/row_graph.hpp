// Graphs whose nodes are the rows of a table.
#pragma once

#include <memory>
#include <vector>

#include "arcut/learn/shared_learner.hpp"
#include "arcut/matrix.hpp"

namespace arcut {

// Rows as points: dense, each column standardised, and with a mean squared length of 1. A table too large to
// be made dense has its columns hashed into a few hundred. The scales are those of `reference`.
// With `robust`, the columns are scaled by `fit_scaling`, and otherwise by `fit_plain_scaling`.
Matrix<float> row_points(const FeatureMatrix& features, const FeatureMatrix& reference, bool robust = true);

// The same for rows such as word counts, each scaled to a length of 1.
Matrix<float> unit_row_points(const FeatureMatrix& features);

// An edge's features are its similarity and then, for each column, the inverse distance 1 / (1 + |a − b|) of
// its ends. They are worked out when needed and never stored.
class RowGraph final : public FeatureGraph {
 public:
  // Node i is points[rows[i]]. The edges join nodes, and their weights are the similarities. Every edge
  // feature is multiplied by `edge_scale`.
  RowGraph(std::shared_ptr<const Matrix<float>> points, std::vector<std::size_t> rows,
           Matrix<float> node_features, std::shared_ptr<const std::vector<Edge>> edges, double edge_scale);

  void weigh(const SharedWeights& weights, Game& game) const override;
  void add_features(std::span<const double> node_factors, std::span<const double> edge_factors,
                    SharedWeights& sum) const override;

 private:
  std::shared_ptr<const Matrix<float>> points_;
  std::vector<std::size_t> rows_;
  Matrix<float> node_features_;
  std::shared_ptr<const std::vector<Edge>> edges_;
  double edge_scale_;
  // The square root of the number of columns. A gap between two points, times this, is in standard
  // deviations. The inverse distances are divided by it, so that their sum does not grow with the table's
  // width.
  float deviations_;
};

}  // namespace arcut
