#include "arcut/matrix.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "arcut/error.hpp"

namespace arcut {
namespace {

FeatureMatrix sparse_example() {
  return {3, 4, {1, 2, 3}, {0, 3, 1}, {0, 2, 2, 3}};
}

TEST(FeatureMatrix, SelectsSparseRowsInTheOrderAsked) {
  const FeatureMatrix chosen = sparse_example().select(std::vector<std::size_t>{2, 1, 0});
  EXPECT_EQ(chosen.values, (std::vector<float>{3, 1, 2}));
  EXPECT_EQ(chosen.indices, (std::vector<std::uint32_t>{1, 0, 3}));
  EXPECT_EQ(chosen.row_starts, (std::vector<std::size_t>{0, 1, 1, 3}));
}

TEST(FeatureMatrix, RefusesArraysThatDoNotFit) {
  EXPECT_NO_THROW(sparse_example().validate());
  FeatureMatrix out_of_range = sparse_example();
  out_of_range.indices[1] = 4;
  EXPECT_THROW(out_of_range.validate(), Error);
  FeatureMatrix infinite = sparse_example();
  infinite.values[0] = std::numeric_limits<float>::infinity();
  EXPECT_THROW(infinite.validate(), Error);
  EXPECT_THROW((FeatureMatrix{2, 2, {1, 2, 3}}).validate(), Error);
}

TEST(FeatureMatrix, ValidatesSomeRowsAlone) {
  FeatureMatrix features{3, 2, {1, std::numeric_limits<float>::infinity(), 3}, {0, 1, 0}, {0, 1, 2, 3}};
  EXPECT_NO_THROW(features.validate(2, 3));
  EXPECT_THROW(features.validate(1, 2), Error);
  EXPECT_THROW(features.validate(3, 4), Error);
  features.row_starts[1] = 9;
  EXPECT_THROW(features.validate(0, 1), Error);
}

}  // namespace
}  // namespace arcut
