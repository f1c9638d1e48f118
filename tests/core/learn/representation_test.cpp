#include "tasks/tables/representation.hpp"

#include <gtest/gtest.h>

#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

Dataset with_empty_columns(Dataset data, std::uint32_t spacing) {
  for (std::uint32_t& column : data.features.indices) column *= spacing;
  data.features.columns *= spacing;
  data.schema = Schema::numbered(data.features.columns, data.labels.columns);
  return data;
}

TEST(Representation, HasNoEmptyColumnsOfAWideTable) {
  const FeatureMatrix wide{2, 2'000'000, {1, 2, 3}, {0, 1'999'999, 77}, {0, 2, 3}};
  const Representation representation(wide, true, {}, {});
  EXPECT_EQ(representation.features().columns, 3);
}

TEST(Representation, EmptyColumnsChangeNoAnswer) {
  const Dataset narrow = word_rows(150, 1);
  const Dataset unseen = word_rows(50, 2);
  for (const FeatureKind kind : {FeatureKind::kLinear, FeatureKind::kKernel}) {
    const MultiLabelOptions options{.features = kind, .scaling = ScalingKind::kRange, .lambda = 1e-3};
    const auto expected = predict(train(narrow, options), unseen.features).scores.values;
    const MultiLabelModel wide = train(with_empty_columns(narrow, 20), options);
    const auto found = predict(wide, with_empty_columns(unseen, 20).features).scores.values;
    for (std::size_t k = 0; k < expected.size(); ++k) ASSERT_NEAR(found[k], expected[k], 1e-4);
  }
}

}  // namespace
}  // namespace arcut::testing
