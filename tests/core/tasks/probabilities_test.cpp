#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

TEST(Calibration, RecoversTheSigmoidThatMadeTheLabels) {
  const std::vector<Target> targets{{"y"}};
  for (const LabelNoise noise : {LabelNoise(), LabelNoise{0.3, 0.1}}) {
    Random random(1);
    Matrix<float> levels(20000, 1);
    LabelMatrix labels(levels.rows, 1);
    for (std::size_t row = 0; row < levels.rows; ++row) {
      levels(row, 0) = static_cast<float>(random.normal());
      const bool truth = random.chance(1 / (1 + std::exp(1 - 3 * levels(row, 0))));
      labels(row, 0) = static_cast<Label>(random.chance(truth ? 1 - noise.missed : noise.false_alarm));
    }
    const Calibration calibration = calibrate(targets, levels, labels, noise);
    EXPECT_NEAR(calibration.slopes.at(0), 3, 0.3);
    EXPECT_NEAR(calibration.offsets.at(0), -1, 0.15);
  }
}

TEST(Calibration, RecoversTheTemperatureOfClasses) {
  const std::vector<Target> targets{{"y", TargetKind::kClasses, {"a", "b", "c"}}};
  for (const double rate : {0.0, 0.2}) {
    Random random(2);
    Matrix<float> levels(10000, 3);
    LabelMatrix labels(levels.rows, 3);
    for (std::size_t row = 0; row < levels.rows; ++row) {
      // The highest of logits with Gumbel noise follows their softmax.
      std::array<double, 3> noisy{};
      for (std::size_t k = 0; k < 3; ++k) {
        levels(row, k) = static_cast<float>(random.normal());
        noisy[k] = 4 * levels(row, k) - std::log(-std::log(random.uniform()));
      }
      auto drawn = static_cast<std::size_t>(std::max_element(noisy.begin(), noisy.end()) - noisy.begin());
      if (random.chance(rate)) drawn += 1 + random.below(2);
      labels(row, drawn % 3) = 1;
    }
    EXPECT_NEAR(calibrate(targets, levels, labels, {rate, rate}).slopes.at(2), 4, 0.4);
  }
}

TEST(Probabilities, MatchHowOftenLabelsComeTrueUnderEitherLoss) {
  const Dataset test = related_labels(3000, 3, 2);
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    const MultiLabelModel model =
        train(related_labels(1000, 3, 1), {.loss = loss, .features = FeatureKind::kLinear});
    const Matrix<double> chances = predict_probabilities(model, test.features);
    std::array<double, 4> excess{};
    std::array<double, 4> cells{};
    double brier = 0;
    for (std::size_t cell = 0; cell < chances.values.size(); ++cell) {
      const auto quarter = static_cast<std::size_t>(4 * chances.values[cell]);
      const double miss = chances.values[cell] - test.labels.values[cell];
      excess.at(quarter) += miss;
      ++cells[quarter];
      brier += miss * miss / 9000;
    }
    for (std::size_t quarter = 0; quarter < 4; ++quarter)
      EXPECT_NEAR(excess[quarter] / cells[quarter], 0, 0.07);
    EXPECT_NEAR(evaluate(model, test).brier.value(), brier, 1e-9);
  }
}

TEST(Probabilities, AreRefusedWhereNothingWasHeldOut) {
  const Dataset data = related_labels(100, 3, 1);
  const MultiLabelModel model = train(data, linear(0.01));
  EXPECT_THROW(predict_probabilities(model, data.features), Error);
  EXPECT_FALSE(evaluate(model, data).brier);
}

// Edges can only pull two labels together.
TEST(Completion, LearnsThatTwoLabelsExcludeEachOther) {
  Dataset data = related_labels(300, 2, 3);
  Random random(4);
  for (std::size_t row = 0; row < data.labels.rows; ++row) data.labels(row, random.below(2)) = 1;
  for (std::size_t row = 0; row < data.labels.rows; ++row)
    data.labels(row, 1) = static_cast<Label>(1 - data.labels(row, 0));
  const MultiLabelModel model = train(data, {.features = FeatureKind::kLinear, .given = 0.5});
  const LabelMatrix given = reveal(data.labels, 0.5, 9);
  EXPECT_EQ(evaluate(model, data, given).hamming, 0);
  const Matrix<double> chances = predict_probabilities(model, data.features, given);
  for (std::size_t cell = 0; cell < given.values.size(); ++cell)
    EXPECT_NEAR(chances.values[cell], data.labels.values[cell], given.values[cell] == kUnknown ? 0.3 : 0);
}

}  // namespace
}  // namespace arcut::testing
