// Each expected answer is worked out by hand, or by a direct reading of the method's definition.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "paper/comparison.hpp"
#include "paper/rank_svm.hpp"

namespace arcut::paper {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

FeatureMatrix dense(std::size_t columns, std::vector<float> values) {
  return {values.size() / columns, columns, std::move(values), {}, {}};
}

FeatureMatrix sparse(const FeatureMatrix& x) {
  FeatureMatrix copy{x.rows, x.columns, {}, {}, {0}};
  for (std::size_t k = 0; k < x.values.size(); ++k) {
    if (x.values[k] != 0) {
      copy.values.push_back(x.values[k]);
      copy.indices.push_back(static_cast<std::uint32_t>(k % x.columns));
    }
    if ((k + 1) % x.columns == 0) copy.row_starts.push_back(copy.values.size());
  }
  return copy;
}

LabelMatrix labels(std::size_t columns, Labelling values) {
  LabelMatrix y(values.size() / columns, columns);
  y.values = std::move(values);
  return y;
}

auto near(const std::vector<float>& expected) {
  return Pointwise(FloatNear(5e-3F), expected);
}

// The rows are symmetric about x = 2, so that is where the widest margin lies.
TEST(BinaryRelevance, FindsTheWidestMargin) {
  Problem problem{FeatureMatrix::dense(0, 1), {}, dense(1, {1.8F, 2.2F})};
  for (int row = 0; row < 30; ++row) {
    const float step = 0.1F * static_cast<float>(row);
    problem.train.append(dense(1, {1 - step, 3 + step}));
    problem.labels.append(labels(2, {0, 1, 1, 0}));
  }
  EXPECT_THAT(binary_relevance(standardised(problem)).values, ElementsAre(0, 1, 1, 0));
}

TEST(Margins, GiveAClassColumnItsHighestClassEvenIfNoneIsPositive) {
  Matrix<double> margins(1, 4);
  margins.values = {-0.1, -3, -1, -2};
  const std::vector<Target> targets{{"tag"}, target_with_classes("size", {"small", "medium", "large"})};
  EXPECT_THAT(labels_by_margin(margins, targets).values, ElementsAre(0, 0, 1, 0));
}

// By symmetry w = (2a, −a, −a), and the objective is 3a² + 2C max(0, 1 − 3a), as each row's two pairs count
// half each. It is least at a = min(C, ⅓).
TEST(RankSvm, WeighsEachRowsPairsEqually) {
  const FeatureMatrix x = dense(1, {1, -1});
  const LabelMatrix y = labels(3, {1, 0, 0, 0, 1, 1});
  RankSvm svm(x, y);
  for (const float c : {0.1F, 10.0F}) {
    svm.fit(c, 1e-5);
    const float a = std::min(c, 1.0F / 3);
    EXPECT_THAT(svm.scores(dense(1, {1})).values, near({2 * a, -a, -a}));
  }
  EXPECT_EQ(svm.predict(x), y);
}

// The rows have one, three and two labels, so ranking alone cannot get them right.
TEST(RankSvm, LearnsHowManyLabelsToPredict) {
  const std::vector<float> scores = {3, -1, 1, 0};
  EXPECT_EQ(best_threshold(scores, Labelling{1, 0, 0, 0}), 2);
  EXPECT_EQ(best_threshold(scores, Labelling{1, 0, 1, 1}), -0.5);
  EXPECT_EQ(best_threshold(scores, Labelling{1, 1, 0, 0}), 2);
  EXPECT_LT(best_threshold(scores, Labelling{1, 1, 1, 1}), -1);
  EXPECT_GT(best_threshold(scores, Labelling{0, 0, 0, 0}), 3);

  const FeatureMatrix x = dense(3, {1, 0, 0, 0, 1, 0, 0, 0, 1});
  const LabelMatrix y = labels(4, {1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1});
  RankSvm svm(x, y);
  svm.fit(100, 1e-4);
  EXPECT_EQ(svm.predict(x), y);
}

// Each row's nearest neighbour has the other value of the first label and the same value of the second.
// ML-kNN learns that; a plain vote would not.
TEST(MlKnn, LearnsWhatItsNeighboursVotesMean) {
  const Problem problem{dense(1, {0, 1, 10, 11, 20, 21, 30, 31}),
                        labels(2, {0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1, 1}), dense(1, {-1, 32})};
  EXPECT_THAT(ml_knn(problem, 1).values, ElementsAre(1, 0, 0, 1));
}

int votes_near(const Problem& problem, float x, float y, std::size_t left_out) {
  std::vector<std::pair<float, std::size_t>> rows;
  for (std::size_t r = 0; r < problem.train.rows; ++r) {
    const float* point = problem.train.row(r).values;
    if (r != left_out)
      rows.emplace_back((point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y), r);
  }
  std::sort(rows.begin(), rows.end());
  int votes = 0;
  for (std::size_t k = 0; k < kNeighbours; ++k) votes += problem.labels.values[rows[k].second];
  return votes;
}

TEST(MlKnn, FollowsThePapersFormulasOnDenseAndSparseRows) {
  constexpr std::size_t kRows = 150;
  Random random(3);
  Problem problem{FeatureMatrix::dense(kRows, 2), LabelMatrix(kRows, 1), FeatureMatrix::dense(kRows, 2)};
  for (FeatureMatrix* x : {&problem.train, &problem.test}) {
    for (float& value : x->values) value = static_cast<float>(random.below(9));  // exact, with many ties
  }
  for (std::size_t r = 0; r < kRows; ++r)
    problem.labels(r, 0) = random.chance(problem.train.row(r).values[0] / 10) ? 1 : 0;

  Matrix<double> counts(2, kNeighbours + 1);
  for (std::size_t r = 0; r < kRows; ++r) {
    ++counts(problem.labels(r, 0),
             votes_near(problem, problem.train.values[2 * r], problem.train.values[2 * r + 1], r));
  }
  const double ones = std::accumulate(counts.row(1).begin(), counts.row(1).end(), 0.0);
  const double prior = (1 + ones) / (2 + kRows);
  LabelMatrix expected(kRows, 1);
  for (std::size_t r = 0; r < kRows; ++r) {
    const int votes = votes_near(problem, problem.test.values[2 * r], problem.test.values[2 * r + 1], kRows);
    const double if_one = (1 + counts(1, votes)) / (kNeighbours + 1 + ones);
    const double if_zero = (1 + counts(0, votes)) / (kNeighbours + 1 + kRows - ones);
    expected(r, 0) = prior * if_one > (1 - prior) * if_zero ? 1 : 0;
  }
  EXPECT_EQ(ml_knn(problem), expected);
  EXPECT_EQ(ml_knn({sparse(problem.train), problem.labels, sparse(problem.test)}), expected);
}

// The first column becomes (−1, 1), the 0/1 column is only centred, and the mean squared norm is then 1.25.
TEST(Problems, AreScaledByTheirTrainingRowsAlone) {
  const Problem scaled = standardised({dense(2, {10, 0, 30, 1}), {}, dense(2, {50, 1, NAN, 0})});
  const float unit = 1 / std::sqrt(1.25F);
  EXPECT_THAT(scaled.train.values, near({-unit, -unit / 2, unit, unit / 2}));
  EXPECT_THAT(scaled.test.values, near({3 * unit, unit / 2, 0, -unit / 2}));
}

TEST(Problems, JoinDenseAndSparseFiles) {
  const Dataset both = concatenate({{}, dense(2, {1, 2}), labels(1, {1})},
                                   {{}, sparse(dense(2, {0, 3, 4, 0})), labels(1, {0, 1})});
  both.features.validate();
  EXPECT_THAT(both.features.values, ElementsAre(1, 2, 0, 3, 4, 0));
  EXPECT_EQ(both.labels, labels(1, {1, 0, 1}));
}

}  // namespace
}  // namespace arcut::paper
