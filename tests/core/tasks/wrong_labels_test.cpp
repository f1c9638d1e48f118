#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

Dataset with_noise(Dataset data, LabelNoise noise) {
  Random random(99);
  for (Label& label : data.labels.values) {
    if (random.chance(label == 1 ? noise.missed : noise.false_alarm)) label = static_cast<Label>(1 - label);
  }
  return data;
}

const MultiLabelOptions kQuick{.scaling = ScalingKind::kStandard, .max_rank = 32};

TEST(WrongLabels, ARateAppliesOnlyWhereItIsGiven) {
  const Dataset data = with_noise(word_rows(1200, 1), {0.2, 0.2});
  EXPECT_TRUE(train(data, {.features = FeatureKind::kLinear}).settings.label_noise.is_none());
  const MultiLabelModel model = train(data, {.features = FeatureKind::kLinear, .label_noise = {{0.2, 0.2}}});
  EXPECT_TRUE(model.convergence.converged);
  const Evaluation on_clean = evaluate(model, word_rows(500, 2));
  EXPECT_LT(on_clean.hamming, 0.03);
  EXPECT_LT(on_clean.brier.value(), 0.03);  // probabilities of the recorded labels would score 0.04
}

TEST(WrongLabels, GivenRatesBringBackTagsThatWereLeftOut) {
  const Dataset data = with_noise(inside_circle(1000, 3), {0.55, 0});
  MultiLabelOptions options = kQuick;
  options.label_noise = LabelNoise();
  EXPECT_GT(evaluate(train(data, options), inside_circle(500, 4)).hamming, 0.25);
  options.label_noise = {0.55, 0};
  EXPECT_LT(evaluate(train(data, options), inside_circle(500, 4)).hamming, 0.12);
}

TEST(WrongLabels, ClassesTakeAnEvenRate) {
  Dataset data = graded_rows(2000, 5, 0.1, 2);
  Random random(3);
  for (std::size_t row = 0; row < data.labels.rows; ++row) {
    const std::span<Label> labels = data.labels.row(row);
    if (random.chance(0.3))
      std::rotate(labels.begin(), labels.begin() + 1 + static_cast<int>(random.below(4)), labels.end());
  }
  const MultiLabelModel model = train(data, {.max_rank = 32, .label_noise = {{0.3, 0.3}}});
  EXPECT_LT(evaluate(model, graded_rows(500, 5, 0.1, 3)).brier.value(), 0.03);  // not told, it would be 0.11
  EXPECT_THROW(train(data, {.label_noise = {{0.3, 0}}}), Error);
}

TEST(WrongLabels, RatesThatTheLabelsRuleOutAreRefused) {
  const Dataset data = word_rows(300, 1);  // three in ten are 1
  EXPECT_THROW(train(data, {.label_noise = {{0.45, 0.45}}}), Error);
  EXPECT_THROW(train(data, {.label_noise = {{0.9, 0}}}), Error);
}

TEST(WrongLabels, TheHingeRefusesARate) {
  EXPECT_THROW(train(inside_circle(50, 1), {.loss = Loss::kHinge, .label_noise = {{0.1, 0.1}}}), Error);
}

TEST(WrongLabels, DoubtsAreTheLeastProbableLabels) {
  const Dataset data = with_noise(inside_circle(600, 5), {0.05, 0.05});
  const MultiLabelModel model = train(data, kQuick);
  const Matrix<double> chances = predict_probabilities(model, data.features);
  std::vector<double> of_recorded;
  for (std::size_t row = 0; row < chances.rows; ++row)
    of_recorded.push_back(data.labels(row, 0) == 1 ? chances(row, 0) : 1 - chances(row, 0));
  std::vector<double> rising = of_recorded;
  std::sort(rising.begin(), rising.end());
  const std::vector<Doubt> doubts = find_doubts(model, data, 15);
  ASSERT_EQ(doubts.size(), 15);
  for (std::size_t k = 0; k < doubts.size(); ++k) {
    EXPECT_NEAR(of_recorded[doubts[k].row], rising[k], 1e-9);
    EXPECT_NEAR(1 / (1 + std::exp(doubts[k].margin)), rising[k], 1e-6);
  }
}

TEST(WrongLabels, TheMostDoubtedAreTheFlippedOnes) {
  const Dataset clean = inside_circle(600, 5);
  const Dataset data = with_noise(clean, {0.05, 0.05});
  const std::vector<Doubt> doubts = find_doubts(train(data, kQuick), data, 15);
  ASSERT_EQ(doubts.size(), 15);
  EXPECT_GT(doubts.front().margin, doubts.back().margin);
  for (const Doubt& doubt : doubts) {
    EXPECT_EQ(doubt.answer, std::to_string(clean.labels(doubt.row, 0)));
    EXPECT_EQ(doubt.recorded, std::to_string(data.labels(doubt.row, 0)));
  }
}

}  // namespace
}  // namespace arcut::testing
