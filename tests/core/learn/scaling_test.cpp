#include "features/scaling.hpp"

#include <gtest/gtest.h>

#include "arcut/tasks/fill.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

TEST(Moments, OfManyJobsAreThoseOfTheWholeColumn) {
  constexpr std::size_t kRows = 60000;
  FeatureMatrix features = FeatureMatrix::dense(kRows, 2);
  for (std::size_t row = 0; row < kRows; ++row) {
    features.values[2 * row] = static_cast<float>(row);
    features.values[2 * row + 1] = row < kRows / 3 ? NAN : static_cast<float>(row % 2);
  }
  for (const bool sparse : {false, true}) {
    features = with_layout(std::move(features), sparse);
    ASSERT_LT(2 * row_batch_size(features), features.rows);
    const Moments moments = column_moments(features, backwards_for);
    EXPECT_EQ(moments.mean, (std::vector{(kRows - 1) / 2.0, 0.5}));
    EXPECT_NEAR(moments.variance[0], (std::pow(kRows, 2) - 1) / 12, 1e-3);
    EXPECT_NEAR(moments.variance[1], 0.25 * 2 / 3, 1e-12);
    EXPECT_EQ(moments.least, (std::vector<float>{0, 0}));
    EXPECT_EQ(moments.most, (std::vector<float>{kRows - 1, 1}));
    EXPECT_GT(moments.not_binary[0], 0);
    EXPECT_EQ(moments.not_binary[1], 0);
  }
}

TEST(Scaling, SparseRowsGainTheirCentredColumns) {
  Random random(1);
  FeatureMatrix dense = FeatureMatrix::dense(200, 6);
  for (float& value : dense.values) value = random.chance(0.4) ? static_cast<float>(random.normal()) : 0;
  std::fill_n(dense.values.begin(), 12, 1.0F);  // rows that lack nothing
  Scaling scaling{ScalingKind::kStandard, std::vector<float>(6)};
  scaling.centre = {0.5, 0, -1, 2, 0, 3};
  scaling.factor = {1, 2, 3, 4, 5, 6};
  const FeatureMatrix expected = scaled(dense, scaling);
  scaling.sparse = true;
  const FeatureMatrix found = scaled(dense, scaling);
  found.validate();
  EXPECT_LT(found.values.size(), dense.values.size());
  EXPECT_EQ(with_layout(found, false).values, expected.values);
}

// The label is whether the first of three normal columns is above 0.
Dataset by_first_column(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Schema::numbered(3, 1), FeatureMatrix::dense(rows, 3), {rows, 1}};
  for (float& value : data.features.values) value = static_cast<float>(random.normal());
  for (std::size_t row = 0; row < rows; ++row)
    data.labels(row, 0) = static_cast<Label>(data.features.values[3 * row] > 0);
  return data;
}

// The odd rows are blank.
Dataset half_labelled(Dataset half) {
  for (std::size_t row = 1; row < half.labels.rows; row += 2) half.labels(row, 0) = kUnknown;
  return half;
}

TEST(Scaling, ClipsOnlyFarOutliersAndKeepsThemApart) {
  EXPECT_TRUE(fit_scaling(by_first_column(2000, 1).features, ScalingKind::kStandard, false).least.empty());
  const FeatureMatrix grades{7, 1, {1, 2, 3, 4, 5, -999, NAN}};
  const Scaling scaling = fit_scaling(grades, ScalingKind::kRange, false);
  EXPECT_EQ(scaling.least, std::vector{-0.5F});
  EXPECT_GT(scaling.most.at(0), 1e38);
  EXPECT_FLOAT_EQ(scaling.fill[0], 14.5F / 6);
}

TEST(Scaling, FarOutliersDoNotFlattenAColumn) {
  const Dataset unseen = by_first_column(300, 2);
  for (const std::size_t outliers : {1, 2, 40}) {
    Dataset data = by_first_column(200, 1);
    for (std::size_t row = 1; row <= outliers; ++row)
      data.features.values[3 * row] = row % 3 == 0 ? 1e9 : -999;
    for (const ScalingKind kind : {ScalingKind::kStandard, ScalingKind::kRange}) {
      const auto saved = read_model(write_model(train(data, {.scaling = kind})));
      EXPECT_LT(evaluate(std::get<MultiLabelModel>(saved), unseen).hamming, 0.12) << outliers;
    }
    FillTrainer trainer(half_labelled(data), {});
    while (!trainer.done()) trainer.step();
    const auto saved = std::get<MultiLabelModel>(read_model(write_model(trainer.model())));
    const std::vector<int> answers = predict_classes(saved, unseen.features)[0].of_row;
    int wrong = 0;
    for (std::size_t row = 0; row < 300; ++row) wrong += answers[row] != unseen.labels(row, 0) ? 1 : 0;
    EXPECT_LT(wrong, 50) << outliers;  // a flattened column gets about 150 wrong
  }
}

TEST(Scaling, AColumnOfOneValueOrAGapIsKept) {
  for (const float tick : {1.0F, 0.0F, -7.5F}) {
    Dataset data = by_first_column(60, 1);
    for (std::size_t row = 0; row < 60; ++row)
      data.features.values[3 * row] = data.labels(row, 0) == 1 ? tick : NAN;
    for (const ScalingKind kind : {ScalingKind::kStandard, ScalingKind::kRange, ScalingKind::kQuantile})
      EXPECT_EQ(evaluate(train(data, {.scaling = kind}), data).hamming, 0) << tick;
    const std::vector<int> truth(data.labels.values.begin(), data.labels.values.end());
    EXPECT_EQ(fill(half_labelled(data))[0].of_row, truth) << tick;
  }
}

}  // namespace
}  // namespace arcut::testing
