#include <gtest/gtest.h>

#include <set>

#include "features/scaling.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

double distance_to_nearest_row(const MultiLabelModel& model, const FeatureMatrix& features) {
  const FeatureMatrix rows = scaled(features, model.scaling);
  double least = HUGE_VAL;
  for (std::size_t landmark = 0; landmark < model.landmarks.rows; ++landmark) {
    for (std::size_t row = 0; row < rows.rows; ++row) {
      double square = 0;
      for (std::size_t k = 0; k < rows.columns; ++k)
        square += std::pow(rows.row(row).values[k] - model.landmarks.row(landmark).values[k], 2);
      least = std::min(least, std::sqrt(square));
    }
  }
  return least;
}

MultiLabelOptions kernel(ScalingKind scaling) {
  return {.scaling = scaling, .lambda = 1e-3, .gamma = 1};
}

TEST(SharedModels, HoldNoRowThoughRowsRepeat) {
  std::vector<std::size_t> rows = indices_below(600);
  for (std::size_t& row : rows) row %= 150;
  const Dataset data = related_labels(150, 2, 1).select(rows);
  MultiLabelOptions options = kernel(ScalingKind::kStandard);
  const MultiLabelModel model = train(data, options);
  EXPECT_LE(model.landmarks.rows, 50);
  EXPECT_GT(distance_to_nearest_row(model, data.features), 0.03);
  options.landmarks = LandmarkKind::kRows;
  EXPECT_EQ(distance_to_nearest_row(train(data, options), data.features), 0);
}

TEST(SharedModels, HoldNoCellAmongTheirQuantiles) {
  for (const std::size_t rows : {20, 33, 500}) {
    const Dataset data = related_labels(rows, 1, 2);
    const std::set<float> cells(data.features.values.begin(), data.features.values.end());
    const MultiLabelModel model = train(data, kernel(ScalingKind::kQuantile));
    ASSERT_FALSE(model.scaling.quantiles.values.empty());
    for (const float quantile : model.scaling.quantiles.values) EXPECT_FALSE(cells.contains(quantile));
  }
}

TEST(SharedModels, StillLearnFromFourDifferentRows) {
  Dataset data{Schema::numbered(2, 1), {80, 2}, {80, 1}};
  for (unsigned row = 0; row < 80; ++row) {
    data.features.values.push_back(static_cast<float>(row & 1U));
    data.features.values.push_back(static_cast<float>(row >> 1U & 1U));
    data.labels(row, 0) = static_cast<Label>((row ^ row >> 1U) & 1U);
  }
  EXPECT_EQ(evaluate(train(data), data).hamming, 0);
}

}  // namespace
}  // namespace arcut::testing
