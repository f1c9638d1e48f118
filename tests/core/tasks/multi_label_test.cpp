#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "labelled_rows.hpp"
#include "tasks/tables/examples.hpp"

namespace arcut::testing {
namespace {

FeatureMatrix as_dense(const FeatureMatrix& sparse) {
  FeatureMatrix dense = FeatureMatrix::dense(sparse.rows, sparse.columns);
  for (std::size_t row = 0; row < sparse.rows; ++row) {
    const FeatureRow x = sparse.row(row);
    for (std::size_t k = 0; k < x.size; ++k) dense.values[row * dense.columns + x.indices[k]] = x.values[k];
  }
  return dense;
}

TEST(MultiLabel, GivenLabelsHelpThroughEdges) {
  MultiLabelOptions options = linear(1e-3);
  options.given = 0.5;
  const MultiLabelModel model = train(related_labels(300, 18, 1), options);
  const Dataset unseen = related_labels(500, 18, 2);
  const LabelMatrix given = reveal(unseen.labels, 0.5, 3);
  const Evaluation helped = evaluate(model, unseen, given);
  EXPECT_EQ(helped.scored, 500 * 9);
  EXPECT_LT(helped.hamming, 0.6 * evaluate(model, unseen).hamming);
  EXPECT_LE(helped.expected_hamming, helped.bound);
  const LabelMatrix predicted = predict(model, unseen.features, given).labels;
  for (std::size_t k = 0; k < given.values.size(); ++k) {
    ASSERT_TRUE(given.values[k] == kUnknown || given.values[k] == predicted.values[k]);
  }
}

TEST(MultiLabel, TuningTakesAKernelWhereNoLineWillDo) {
  const MultiLabelModel model = train(inside_circle(300, 1));
  EXPECT_EQ(model.settings.features, FeatureKind::kKernel);
  EXPECT_LT(evaluate(model, inside_circle(1000, 2)).hamming, 0.04);
  // The saved weights on landmarks are the ones that training measured.
  EXPECT_NEAR(evaluate(model, inside_circle(300, 1)).bound, model.convergence.bound, 1e-3);
}

TEST(MultiLabel, TheKernelKeepsToItsRank) {
  const MultiLabelModel model = train(inside_circle(300, 1), {.gamma = 4, .max_rank = 21});
  EXPECT_EQ(model.landmarks.rows, 21);
  EXPECT_EQ(model.settings.gamma, 4);
}

TEST(MultiLabel, SparseRowsStaySparseHoweverTheyAreStored) {
  Dataset data = word_rows(300, 1);
  const MultiLabelModel model = train(data);
  EXPECT_TRUE(model.scaling.sparse);
  EXPECT_LT(evaluate(model, word_rows(300, 2)).hamming, 0.01);
  EXPECT_EQ(strongest_features(model, 1).at(2).at(0).name, "x3");
  const Matrix<double> scores = predict(model, data.features).scores;
  data.features = as_dense(data.features);
  EXPECT_EQ(predict(model, data.features).scores, scores);
  EXPECT_EQ(predict(train(data), data.features).labels, data.labels);
}

TEST(MultiLabel, AKernelModelShowsTheFeatureThatMatters) {
  const MultiLabelModel model = train(related_labels(300, 6, 1), {.lambda = 3e-3, .gamma = 0.5});
  const Influence strongest = strongest_features(model, 2).at(3).at(0);
  EXPECT_EQ(strongest.name, "x2");
  EXPECT_GT(strongest.weight, 0);
}

TEST(MultiLabel, ConstantLabelsStayConstantAndBlanksStillTeach) {
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    Dataset data = related_labels(400, 6, 1);
    for (std::size_t row = 0; row < 400; ++row) {
      data.labels(row, 0) = 1;
      data.labels(row, 1) = 0;
      data.labels(row, 2) = kUnknown;
      data.labels(row, 3 + row % 3) = kUnknown;
    }
    MultiLabelOptions options = linear(1e-3);
    options.loss = loss;
    options.miss_cost = 1.3;
    const MultiLabelModel model = train(data, options);
    Dataset unseen = related_labels(400, 6, 2);
    const Evaluation scored = evaluate(model, unseen);
    EXPECT_LT(scored.labels[3].hamming, 0.32);
    for (float& value : unseen.features.values) value *= 1000;
    const Evaluation far_out = evaluate(model, unseen);
    EXPECT_EQ(far_out.labels[0].predicted, 400);
    EXPECT_EQ(far_out.labels[1].predicted, 0);
    EXPECT_EQ(far_out.labels[2].predicted, 0);
    const Evaluation with_blanks = evaluate(model, data);
    EXPECT_EQ(with_blanks.scored, 400 * 4);
    EXPECT_LE(with_blanks.expected_cost, with_blanks.bound);
  }
}

TEST(MultiLabel, DearerMissesRaiseRecall) {
  const Dataset data = related_labels(400, 3, 1);
  MultiLabelOptions options = linear(1e-3);
  const double recall = evaluate(train(data, options), data).labels[0].recall;
  options.miss_cost = 5;
  EXPECT_GT(evaluate(train(data, options), data).labels[0].recall, recall + 0.2);
}

TEST(MultiLabel, EveryScalingCopesWithMissingConstantAndHugeValues) {
  Dataset data = related_labels(300, 3, 1);
  for (std::size_t row = 0; row < 300; ++row) {
    float* const x = &data.features.values[row * 5];
    x[0] *= 1e30F;
    x[1] = 7;
    x[2] = NAN;
    x[3] = row % 2 == 0 ? NAN : x[3];
  }
  for (std::size_t kind = 0; kind < names_of(ScalingKind()).size(); ++kind) {
    MultiLabelOptions options = linear(1e-3);
    options.scaling = static_cast<ScalingKind>(kind);
    const Evaluation scored = evaluate(train(data, options), data);
    EXPECT_LT(scored.hamming, scored.constant_hamming - 0.08) << names_of(ScalingKind())[kind];
  }
}

TEST(MultiLabel, LearnsFromOneRowOrNoFeatures) {
  const Dataset one = related_labels(1, 3, 1);
  EXPECT_EQ(predict(train(one), one.features).labels, one.labels);
  const Dataset bare{Schema::numbered(0, 3), FeatureMatrix::dense(100, 0), related_labels(100, 3, 1).labels};
  const Evaluation scored = evaluate(train(bare), bare);
  EXPECT_EQ(scored.hamming, scored.constant_hamming);
}

TEST(MultiLabel, SaysWhenItStopsShort) {
  MultiLabelOptions options = linear(1e-6);
  options.max_passes = 3;
  const Convergence stopped = train(related_labels(200, 3, 1), options).convergence;
  EXPECT_FALSE(stopped.converged);
  EXPECT_EQ(stopped.iterations, 3);
  EXPECT_GT(stopped.gap, options.gap);
}

TEST(MultiLabel, TheOrderOfJobsDoesNotChangeTheModel) {
  const Dataset data = related_labels(80, 35, 1);
  EXPECT_EQ(write_model(train(data)), write_model(train(data, {.parallel = backwards_for})));

  const Dataset large = related_labels(9000, 20, 2);
  MultiLabelOptions backwards = linear(1e-3);
  backwards.parallel = backwards_for;
  EXPECT_EQ(write_model(train(large, linear(1e-3))), write_model(train(large, backwards)));
}

TEST(MultiLabel, EdgesGrowWithTheLabelsNotTheirSquare) {
  const LabelGraph graph = label_graph(related_labels(200, 1000, 1), {});
  EXPECT_LE(graph.pairs.size(), 8000);
  EXPECT_THAT(graph.pairs, ::testing::Contains(LabelPair{996, 998}));
}

TEST(MultiLabel, VectorsShareEdgeWeightsAndSkipLabelsWithNone) {
  MultiLabelOptions options = linear(1e-3);
  options.given = 0.5;
  options.edges = EdgeKind::kVectors;
  options.label_vectors = {7, 1};
  options.label_vectors.values = {0, 0, 0, 20, 20, 20, NAN};
  const MultiLabelModel model = train(related_labels(300, 7, 1), options);
  EXPECT_TRUE(model.convergence.converged);
  ASSERT_EQ(model.edges.size(), 15);
  for (const auto& [a, b, weight] : model.edges) {
    EXPECT_NEAR(weight / model.edges.front().weight, a / 3 == b / 3 ? 1 : 1.0 / 21, 1e-6);
  }
}

TEST(MultiLabel, RefusesWhatDoesNotFit) {
  Dataset data = related_labels(20, 3, 1);
  const MultiLabelModel model = train(data, linear(0.1));
  EXPECT_THROW(predict(model, FeatureMatrix::dense(2, 4)), Error);
  EXPECT_THROW(predict(model, data.features, LabelMatrix(19, 3)), Error);
  EXPECT_THROW(train(data, linear(0)), Error);
  data.labels(0, 0) = 2;
  EXPECT_THROW(train(data), Error);
}

TEST(Evaluation, MatchesACaseWorkedOnPaper) {
  MultiLabelModel model{Schema::numbered(1, 1)};
  model.scaling = {ScalingKind::kNone, {0}, {0}, {1}};
  model.weights = {1, 1, 1};
  model.intercepts = {0};
  model.majority = {0};
  Dataset data{model.schema, {5, 1, {-2, -0.5, 0.5, 2, 3}}, {5, 1}};
  data.labels.values = {0, 1, 0, 1, 1};
  const Evaluation scored = evaluate(model, data);
  EXPECT_DOUBLE_EQ(scored.hamming, 0.4);
  EXPECT_DOUBLE_EQ(scored.constant_hamming, 0.6);
  EXPECT_DOUBLE_EQ(scored.expected_hamming, 0.3);
  EXPECT_DOUBLE_EQ(scored.bound, 0.3);
  EXPECT_DOUBLE_EQ(scored.subset_accuracy, 0.6);
  EXPECT_DOUBLE_EQ(scored.micro_f1, 2.0 / 3);
  EXPECT_DOUBLE_EQ(scored.labels[0].auc.value_or(0), 5.0 / 6);
}

// Three classes along a line. No level is above 0, so no label would be 1 by itself.
MultiLabelModel three_classes() {
  MultiLabelModel model{Schema::numbered(1, 0)};
  model.schema.targets = {{"pet", TargetKind::kClasses, {"ant", "cat", "cow"}}};
  model.scaling = {ScalingKind::kNone, {0}, {0}, {1}};
  model.weights = {1, 3};
  model.weights.values = {-1, 0, 1};
  model.intercepts = {-6, -5, -6};
  model.majority = {0, 0, 1};
  return model;
}

TEST(Evaluation, CountsOneAnswerForAClassColumn) {
  const MultiLabelModel model = three_classes();
  // Two ants, a cow, a class that training never saw, and a blank.
  Dataset data{model.schema, {5, 1, {-2, 0, 2, 2, 2}}, {5, 3}};
  data.labels.values = {1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, kUnknown, kUnknown, kUnknown};
  const Evaluation once = evaluate(model, data);
  EXPECT_EQ(once.scored, 4);
  EXPECT_EQ(once.error, 0.5);
  EXPECT_EQ(once.hamming, 0.5);
  EXPECT_EQ(once.constant_error, 0.75);
  EXPECT_EQ(once.constant_hamming, 0.75);
  EXPECT_LE(once.expected_cost, once.bound);
  EXPECT_THAT(once.targets.at(0).confusion.values, ::testing::ElementsAre(1, 1, 0, 0, 0, 0, 0, 0, 1));
  const Evaluation twice = pool(std::vector{once, once});
  EXPECT_EQ(twice.error, 0.5);
  EXPECT_EQ(twice.targets.at(0).confusion(0, 1), 2);
}

TEST(Reveal, GivesAllOfAClassColumnOrNone) {
  const std::vector<Target> targets = {three_classes().schema.targets[0], {"fed"}};
  const LabelMatrix given = reveal(LabelMatrix(50, 4), 0.5, 1, targets);
  for (std::size_t row = 0; row < given.rows; ++row) {
    EXPECT_EQ(given(row, 0), given(row, 2));
    EXPECT_NE(given(row, 0), given(row, 3));
  }
}

TEST(MultiLabel, LearnsFromAColumnWithALargeOffset) {
  Matrix<double> times(60, 1);
  Dataset data{Schema::numbered(1, 1), {}, {60, 1}};
  for (std::size_t row = 0; row < 60; ++row) {
    times(row, 0) = 1.7e9 + static_cast<double>(row % 20);
    data.labels(row, 0) = static_cast<Label>(row % 20 >= 10);
  }
  data.features = to_features(times);
  const auto model = std::get<MultiLabelModel>(read_model(write_model(train(data))));
  EXPECT_EQ(predict(model, to_features(Matrix<double>(1, 1, 1.7e9 + 7))).labels(0, 0), 0);
  EXPECT_EQ(predict(model, to_features(Matrix<double>(1, 1, 1.7e9 + 12))).labels(0, 0), 1);
}

TEST(CrossValidation, TestsEachRowOnceAndCannotLearnNoise) {
  Dataset data = related_labels(90, 3, 1);
  data.features = related_labels(90, 3, 2).features;
  CrossValidation validation(data, {.scaling = ScalingKind::kStandard, .lambda = 1e-4, .gamma = 8}, 4);
  while (!validation.done()) validation.step();
  const Evaluation pooled = validation.pooled();
  EXPECT_EQ(pooled.examples, 90);
  EXPECT_GT(pooled.hamming, 0.3);
  EXPECT_NEAR(pooled.hamming,
              (pooled.labels[0].hamming + pooled.labels[1].hamming + pooled.labels[2].hamming) / 3, 1e-12);
}

}  // namespace
}  // namespace arcut::testing
