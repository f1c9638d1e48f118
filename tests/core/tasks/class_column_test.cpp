#include <gtest/gtest.h>

#include "labelled_rows.hpp"
#include "learn/class_loss.hpp"

namespace arcut::testing {
namespace {

TEST(ClassGame, ItsValueIsThatOfTheBestEvenMix) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<double> unary(3 + random.below(4));
    for (double& term : unary) term = random.normal();
    // The adversary's best mixes evenly over some highest classes.
    std::vector<double> sorted = unary;
    std::sort(sorted.rbegin(), sorted.rend());
    double best = -HUGE_VAL;
    double sum = 0;
    for (std::size_t count = 1; count <= sorted.size(); ++count) {
      sum += sorted[count - 1];
      best = std::max(best, 1 + (sum - 1) / static_cast<double>(count));
    }
    EXPECT_NEAR((ClassGame{Loss::kArc, unary, 0}.value()), best, 1e-12);
  }
}

TEST(ClassTarget, LinearFeaturesFindAMiddleClass) {
  const Dataset test = graded_rows(500, 5, 0.1, 2);
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    MultiLabelOptions options = linear(1e-4);
    options.loss = loss;
    const MultiLabelModel model = train(graded_rows(300, 5, 0.1, 1), options);
    EXPECT_TRUE(model.convergence.converged);
    const Evaluation scores = evaluate(model, test);
    EXPECT_LT(scores.error.value(), 0.02);
    EXPECT_LE(scores.expected_cost, scores.bound + 1e-9);
  }
}

// The classes straddle two blocks of lanes, beside labels that edges join.
TEST(ClassTarget, TrainsBesideOtherLabelsToTheLossThatEvaluationFinds) {
  const Dataset grades = graded_rows(200, 14, 0.5, 3);
  const Dataset tags = related_labels(200, 6, 4);
  Dataset data{Schema::numbered(1, 6), grades.features, {200, 20}};
  data.schema.targets.push_back(grades.schema.targets[0]);
  for (std::size_t row = 0; row < 200; ++row) {
    std::copy_n(&tags.labels(row, 0), 6, &data.labels(row, 0));
    std::copy_n(&grades.labels(row, 0), 14, &data.labels(row, 6));
  }
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    MultiLabelOptions options = linear(1e-2);
    options.loss = loss;
    options.mu = 1e-2;
    const MultiLabelModel model = train(data, options);
    EXPECT_TRUE(model.convergence.converged);
    EXPECT_LE(model.convergence.dual, model.convergence.objective + 1e-5);
    EXPECT_NEAR(evaluate(model, data).bound, model.convergence.bound, 1e-3);
  }
}

TEST(ClassTarget, ItsScoresAreOneDistribution) {
  const Dataset data = graded_rows(100, 4, 1, 5);
  const Matrix<double> scores = predict(train(data, linear(1e-2)), data.features).scores;
  for (std::size_t row = 0; row < scores.rows; ++row)
    EXPECT_NEAR(std::accumulate(scores.row(row).begin(), scores.row(row).end(), 0.0), 1, 1e-9);
}

}  // namespace
}  // namespace arcut::testing
