#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

const MultiLabelOptions kFewLandmarks{.max_rank = 48};

// The chance of a 1 is a sigmoid of the first of three features. No label is wrong, but many are uncertain.
struct KnownModel {
  double slope;
  double offset;

  double chance(FeatureRow x) const { return 1 / (1 + std::exp(-slope * x.values[0] - offset)); }

  Dataset draw(std::size_t rows, std::uint64_t seed) const {
    Random random(seed);
    Dataset data{Schema::numbered(3, 1), FeatureMatrix::dense(rows, 3), {rows, 1}};
    for (float& value : data.features.values) value = static_cast<float>(random.normal());
    for (std::size_t row = 0; row < rows; ++row)
      data.labels(row, 0) = static_cast<Label>(random.chance(chance(data.features.row(row))));
    return data;
  }
};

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

TEST(Calibration, NeverTurnsScoresUpsideDown) {
  const std::vector<Target> targets{{"y"}};
  Matrix<float> scores(40, 1);
  LabelMatrix labels(40, 1);
  for (std::size_t row = 0; row < 40; ++row) {
    labels(row, 0) = static_cast<Label>(row < 10);
    scores(row, 0) = row < 10 ? -1 : 1;
  }
  const Calibration calibration = calibrate(targets, scores, labels);
  EXPECT_EQ(calibration.slopes.at(0), 0);
  EXPECT_NEAR(calibration.offsets.at(0), std::log(10.0 / 30), 0.05);
}

TEST(Probabilities, AreLeftOutOnlyOnRequest) {
  for (const std::size_t rows : {6, 100}) {
    const Dataset data = related_labels(rows, 3, 1);
    MultiLabelOptions options = linear(0.01);
    EXPECT_LT(evaluate(train(data, options), data).brier.value(), 0.25);
    options.probabilities = false;
    const MultiLabelModel model = train(data, options);
    EXPECT_THROW(predict_probabilities(model, data.features), Error);
    EXPECT_FALSE(evaluate(model, data).brier);
  }
}

TEST(Probabilities, RankAClassThatIsNowhereTheLikelierOne) {
  const KnownModel rare{.slope = 1.2, .offset = -3.6};
  const Evaluation found = evaluate(train(rare.draw(1500, 1), kFewLandmarks), rare.draw(4000, 2));
  EXPECT_GT(found.labels.at(0).auc.value(), 0.77);  // the true model has 0.79
}

TEST(Probabilities, ComeNearThoseOfTheModelThatMadeTheRows) {
  for (const KnownModel truth : {KnownModel{0.8, 0}, KnownModel{3, 1}, KnownModel{1.2, -3.6}}) {
    for (const double miss_cost : {1, 3}) {
      MultiLabelOptions options = kFewLandmarks;
      options.miss_cost = miss_cost;
      const Dataset test = truth.draw(500, 2);
      const Matrix<double> chances =
          predict_probabilities(train(truth.draw(2000, 1), options), test.features);
      double distance = 0;
      for (std::size_t row = 0; row < chances.rows; ++row)
        distance += std::abs(chances(row, 0) - truth.chance(test.features.row(row))) / 500;
      EXPECT_LT(distance, 0.03) << truth.slope << " at a cost of " << miss_cost;
    }
  }
}

// Few rows with a weak signal make the game and the logistic regression differ most.
TEST(Probabilities, NeverContradictTheAnswers) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Dataset classes = graded_rows(30, 4, 3, seed);
    const MultiLabelModel sorter = train(classes);
    const LabelMatrix answers = predict(sorter, classes.features).labels;
    const Matrix<double> shares = predict_probabilities(sorter, classes.features);
    for (std::size_t row = 0; row < answers.rows; ++row) {
      const std::span<const double> own = shares.row(row);
      EXPECT_EQ(answers(row, std::max_element(own.begin(), own.end()) - own.begin()), 1);
      EXPECT_NEAR(std::accumulate(own.begin(), own.end(), 0.0), 1, 1e-12);
    }

    const Dataset data = KnownModel{0.4, 0}.draw(30, seed);
    const double miss_cost = seed % 2 == 0 ? 1 : 3;
    const MultiLabelModel model = train(data, {.miss_cost = miss_cost});
    const LabelMatrix labels = predict(model, data.features).labels;
    const Matrix<double> chances = predict_probabilities(model, data.features);
    const Matrix<double> odds = predict_log_odds(model, data.features);
    for (std::size_t row = 0; row < labels.rows; ++row) {
      EXPECT_EQ(chances(row, 0) > 1 / (1 + miss_cost), labels(row, 0) == 1);
      EXPECT_EQ(odds(row, 0) > 0, labels(row, 0) == 1);
    }
  }
}

TEST(Probabilities, AreTheSameWhenTheChosenSettingsAreGiven) {
  for (const Dataset& data : {inside_circle(150, 1), related_labels(120, 20, 1)}) {
    const MultiLabelModel tuned = train(data);
    const MultiLabelSettings& chosen = tuned.settings;
    MultiLabelOptions options{
        .features = chosen.features, .scaling = chosen.scaling, .lambda = chosen.lambda};
    if (chosen.features == FeatureKind::kKernel) options.gamma = chosen.gamma;
    EXPECT_EQ(write_model(train(data, options)), write_model(tuned));
  }
}

TEST(Completion, AGivenClassRulesTheOthersOut) {
  const Dataset data = graded_rows(60, 3, 0.3, 1);
  const MultiLabelModel model = train(data, linear(0.01));
  const FeatureMatrix row = to_features(std::vector{0.0}, 1, 1);
  LabelMatrix given(1, 3, kUnknown);
  given(0, 1) = 1;
  EXPECT_EQ(predict(model, row, given).scores.values, (std::vector<double>{0, 1, 0}));
  EXPECT_EQ(predict_probabilities(model, row, given).values, (std::vector<double>{0, 1, 0}));
  given.values = {0, kUnknown, kUnknown};
  const Matrix<double> scores = predict(model, row, given).scores;
  EXPECT_EQ(scores(0, 0), 0);
  EXPECT_DOUBLE_EQ(scores(0, 1) + scores(0, 2), 1);
  given.values = {1, 1, 0};
  EXPECT_THROW(predict(model, row, given), Error);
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
