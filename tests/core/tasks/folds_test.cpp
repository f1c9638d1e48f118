#include "arcut/scoring/folds.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "arcut/tasks/cross_validation.hpp"
#include "arcut/tasks/graphs.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

// Row r of the result is row r mod `rows`.
std::vector<std::size_t> repeated(std::size_t rows, std::size_t times) {
  std::vector<std::size_t> chosen = indices_below(rows * times);
  for (std::size_t& row : chosen) row %= rows;
  return chosen;
}

// How many test rows have a copy among their fold's training rows.
std::size_t leaks(const std::vector<Fold>& folds, std::size_t distinct) {
  std::size_t count = 0;
  for (const Fold& fold : folds) {
    std::vector<bool> learned(distinct);
    for (const std::size_t row : fold.train) learned[row % distinct] = true;
    for (const std::size_t row : fold.test) count += learned[row % distinct] ? 1 : 0;
  }
  return count;
}

double validated_error(Dataset data) {
  CrossValidation validation(std::move(data), {}, 3);
  while (!validation.done()) validation.step();
  return validation.pooled().hamming;
}

TEST(Folds, OfDistinctRowsDependOnTheirNumberAlone) {
  const std::vector<Fold> folds = make_folds(related_labels(23, 1, 1).features, 4, 7);
  const std::vector<std::size_t> places = Random(7).permutation(23);
  ASSERT_EQ(folds.size(), 4);
  for (std::size_t k = 0; k < folds.size(); ++k) {
    EXPECT_EQ(folds[k].test, make_folds(23, 4, 7)[k].test);
    EXPECT_EQ(folds[k].test.size() + folds[k].train.size(), 23);
    for (const std::size_t row : folds[k].test) EXPECT_EQ(places[row] % 4, k);
  }
}

TEST(Folds, KeepCopiesTogether) {
  FeatureMatrix rows = related_labels(40, 1, 1).features;
  rows.values[0] = NAN;
  rows.values[6] = 0;
  rows = rows.select(repeated(40, 3));
  rows.values[40 * rows.columns + 6] = -0.0F;
  for (const bool sparse : {false, true}) {
    const std::vector<Fold> folds = make_folds(with_layout(rows, sparse), 5, 1);
    EXPECT_EQ(leaks(folds, 40), 0);
    for (const Fold& fold : folds) EXPECT_EQ(fold.test.size(), 24);
  }
  EXPECT_EQ(make_folds(rows, 120, 1).size(), 40);
}

TEST(Folds, TellCopiesOfBinaryRowsFromTheLevelsOfACategory) {
  Random random(1);
  FeatureMatrix answers = FeatureMatrix::dense(30, 16);
  for (float& value : answers.values) value = static_cast<float>(random.below(2));
  EXPECT_EQ(leaks(make_folds(answers.select(repeated(30, 10)), 5, 1), 30), 0);

  FeatureMatrix category = FeatureMatrix::dense(30, 30);
  for (std::size_t level = 0; level < 30; ++level) category.values[level * 31] = 1;
  EXPECT_EQ(leaks(make_folds(category.select(repeated(30, 10)), 5, 1), 30), 300);
}

TEST(Folds, SpreadRowsThatAreMuchOfTheTable) {
  EXPECT_EQ(leaks(make_folds(related_labels(4, 1, 1).features.select(repeated(4, 20)), 5, 1), 4), 80);
  EXPECT_EQ(leaks(make_folds(related_labels(15, 1, 1).features.select(repeated(15, 12)), 5, 1), 15), 180);
  EXPECT_EQ(leaks(make_folds(related_labels(15, 1, 1).features.select(repeated(15, 5)), 5, 1), 15), 0);
}

TEST(Folds, SpreadEachClassEvenlyAndLeaveOutBlanks) {
  const std::vector<std::size_t> source = repeated(30, 2);
  std::vector<int> classes(source.size());
  for (std::size_t row = 0; row < classes.size(); ++row) classes[row] = static_cast<int>(row % 3) - 1;
  for (const auto& fold : stratified_folds(related_labels(30, 1, 1).features.select(source), classes, 5, 1)) {
    std::vector<int> found;
    for (const std::size_t row : fold) {
      found.push_back(classes[row]);
      EXPECT_THAT(fold, ::testing::Contains((row + 30) % 60));
    }
    EXPECT_EQ(found, (std::vector{0, 0, 0, 0, 1, 1, 1, 1}));
  }
}

TEST(Folds, KeepCopiesOfGraphsTogether) {
  const FeatureMatrix values = related_labels(12, 1, 1).features;
  std::vector<GraphExample> examples;
  for (const std::size_t row : repeated(12, 2)) {
    examples.push_back({{values.columns, 1}});
    examples.back().node_features.values = values.select({&row, 1}).values;
  }
  EXPECT_EQ(leaks(make_folds(examples, 4, 1), 12), 0);
}

TEST(Folds, CopiesDoNotMakeNoiseLookLearnable) {
  Dataset noise = related_labels(60, 1, 1);
  noise.labels = related_labels(60, 1, 2).labels;
  EXPECT_GT(validated_error(noise.select(repeated(60, 4))), 0.3);
}

TEST(Folds, OneBinaryFeatureIsLearned) {
  Dataset two{Schema::numbered(1, 1), {2, 1, {0, 1}}, {2, 1}};
  two.labels(1, 0) = 1;
  EXPECT_EQ(validated_error(two.select(repeated(2, 30))), 0);
}

}  // namespace
}  // namespace arcut::testing
