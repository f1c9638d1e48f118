#include "learn/scaling.hpp"

#include <gtest/gtest.h>

#include "labelled_rows.hpp"
#include "learn/moments.hpp"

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
    ASSERT_GT(row_stretches(features).size(), 2);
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

}  // namespace
}  // namespace arcut::testing
