#include <gmock/gmock.h>

#include <numeric>

#include "arcut/data/graph_files.hpp"
#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "arcut/random.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "learn/cutting_planes/shared_loss.hpp"
#include "tasks/graphs/stored_graph.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<GraphExample> pictures(std::size_t count, const NoiseOptions& options, std::size_t colours,
                                   std::uint64_t seed) {
  std::vector<GraphExample> examples;
  for (std::size_t k = 0; k < count; ++k) examples.push_back(colour_example(options, colours, seed + k));
  return examples;
}

std::vector<GraphExample> by_class(std::vector<GraphExample> examples) {
  for (GraphExample& example : examples) example.feature_classes = example.node_features.columns;
  return examples;
}

const GraphOptions kPlain{.lambda = 0.01, .label_noise = LabelNoise()};

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

std::vector<double> random_weights(Random& random, std::size_t count) {
  std::vector<double> weights(count);
  for (double& weight : weights) weight = random.uniform(0, 2);
  return weights;
}

SharedLoss loss_of(const GraphExample& example, Loss loss) {
  const NodeLayout layout{3, 3};
  const SharedExample shared{std::make_shared<StoredGraph>(example, layout), example.labels, example.known};
  return SharedLoss({.examples = {shared},
                     .zero = {std::vector<double>(layout.size()), {0}},
                     .loss = loss,
                     .classes = 3,
                     .new_adversary = expansion_adversary});
}

TEST(PottsLoss, EachPlaneTouchesItsEstimateAndTheEstimateIsNeverNegativeAtFirst) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    GraphExample example = colour_example({4, 3}, 3, trial);
    example.known.assign(12, kUnknown);
    example.known[5] = example.labels[5];
    example.labels[6] = kUnknown;
    SharedLoss loss = loss_of(example, trial % 2 == 0 ? Loss::kArc : Loss::kHinge);
    const std::vector<double> weights = random_weights(random, 13);
    const LossBounds first = loss.bounds(weights);
    EXPECT_GE(first.upper, 0);
    EXPECT_NEAR(dot(first.slope, weights) + first.offset, first.upper, 1e-9);
  }
}

TEST(PottsLoss, CorrectedForWrongLabelsItIsOnAverageTheCleanLoss) {
  constexpr double kRate = 0.3;
  Random random(2);
  GraphExample example = colour_example({3, 1}, 3, 1);
  const Labelling clean = example.labels = {0, 0, 2};
  const std::vector<double> weights = random_weights(random, 13);
  // The adversary's term does not see the labels, so this follows Ψ of the labels alone.
  const auto score = [&](const Labelling& labels) {
    Game game;
    weigh_example(example, {3, 3}, split(weights, 12), game);
    return potential(in_rows(game, 3), ClassLabelling(labels.begin(), labels.end()));
  };
  double mean = 0;
  for (int code = 0; code < 27; ++code) {
    double chance = 1;
    for (int node = 0, rest = code; node < 3; ++node, rest /= 3) {
      example.labels[node] = static_cast<Label>(rest % 3);
      chance *= example.labels[node] == clean[node] ? 1 - kRate : kRate / 2;
    }
    SharedLoss loss = loss_of(example, Loss::kArc);
    mean += chance * (score(example.labels) - 3 * dot(loss.correct({kRate, kRate}).tilt, weights));
  }
  EXPECT_NEAR(mean, score(clean), 1e-7);
}

TEST(GraphClasses, TheRelaxedGameBoundsTheTrainingLossAndTheErrors) {
  const auto examples = pictures(3, {6, 6}, 3, 1);
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    for (const auto& data : {examples, by_class(examples)}) {
      GraphOptions options = kPlain;
      options.loss = loss;
      const GraphModel model = std::get<GraphModel>(read_model(write_model(train(data, options))));
      EXPECT_TRUE(model.convergence.converged);
      EXPECT_EQ(model.weights.node.size(), data[0].feature_classes > 0 ? 1U : 9U);
      const Evaluation scores = evaluate(model, data);
      EXPECT_GE(scores.bound, model.convergence.bound - 1e-3);
      EXPECT_LT(scores.bound, 1.25 * model.convergence.bound);
      EXPECT_LE(scores.expected_hamming, scores.bound);
      EXPECT_LT(scores.error, scores.constant_error);
    }
  }
}

// Black, red, green, blue and white, with noise on each of the three channels.
std::vector<GraphExample> five_colours(std::size_t count, double flipped, std::uint64_t seed) {
  std::vector<GraphExample> examples = pictures(count, {32, 32, 0, flipped}, 5, seed);
  Random random(seed);
  for (GraphExample& example : examples) {
    const Matrix<float>& colours = example.node_features;
    LabelMatrix channels(colours.rows, 3);
    for (std::size_t k = 0; k < channels.values.size(); ++k) {
      channels.values[k] = static_cast<Label>(colours(k / 3, 1 + k % 3) + colours(k / 3, 4));
    }
    example.node_features = add_noise(channels, 0.6, random.next());
  }
  return examples;
}

TEST(GraphClasses, DenoisesFiveColoursFromCleanLabelsAndFromWrongOnes) {
  const auto test = five_colours(10, 0, 1000);
  const auto error = [&](double flipped, const GraphOptions& options) {
    return evaluate(train(five_colours(10, flipped, 1), options), test).hamming;
  };
  const double clean = error(0, {});
  const double corrected = error(0.2, {});
  EXPECT_LT(clean, error(0, {.edges = false}) / 10);
  EXPECT_LT(corrected, 1.5 * clean);
  EXPECT_LT(corrected, error(0.2, {.loss = Loss::kHinge}) / 2);
}

TEST(GraphClasses, LearnsFromEvidenceThatIsRightLessThanHalfTheTime) {
  const GraphModel model = train(pictures(4, {16, 16, 1.2}, 5, 1), {.edges = false});
  EXPECT_LT(evaluate(model, pictures(20, {16, 16, 1.2}, 5, 100)).hamming, 0.7);
}

TEST(GraphClasses, FeaturesForEachOfTwoClassesReachTheTwoCuts) {
  const auto examples = by_class(pictures(3, {10, 10}, 2, 1));
  const GraphModel model = train(examples, kPlain);
  EXPECT_FALSE(model.classes);
  EXPECT_THAT(model.weights.node, ::testing::ElementsAre(::testing::Gt(0)));
  EXPECT_LT(evaluate(model, examples).hamming, 0.1);
}

TEST(GraphClasses, KnownClassesAreKeptAndUnseenOnesAreWrong) {
  const GraphModel model = train(pictures(3, {6, 6}, 3, 1), kPlain);
  GraphExample example = colour_example({6, 6}, 3, 9);
  example.known.assign(36, kUnknown);
  example.known[0] = example.labels[0] = static_cast<Label>((example.labels[0] + 1) % 3);
  EXPECT_EQ(predict_labels(model, example)[0], example.known[0]);
  EXPECT_EQ(predict(model, example).scores[example.known[0]], 1);
  std::fill(example.labels.begin() + 1, example.labels.end(), 7);
  const Evaluation scores = evaluate(model, std::vector{example});
  EXPECT_EQ(scores.scored, 35U);
  EXPECT_EQ(scores.hamming, 1);
  EXPECT_GE(scores.bound, 1 - 1e-12);
}

TEST(GraphClasses, DoubtsAWrongLabelMost) {
  auto examples = pictures(3, {6, 6, 0.1}, 3, 1);
  const GraphModel model = train(examples, kPlain);
  const Label right = examples[1].labels[7];
  examples[1].labels[7] = static_cast<Label>((right + 1) % 3);
  const Doubt doubt = find_doubts(model, examples, 1).at(0);
  EXPECT_EQ(doubt.row, 1U);
  EXPECT_EQ(doubt.label, "7");
  EXPECT_EQ(doubt.answer, std::to_string(right));
}

TEST(GraphClasses, CrossValidationOfOneGraphHoldsOutEachNodeOnce) {
  GraphExample graph = colour_example({10, 10}, 3, 2);
  graph.labels[0] = 3;  // a class that one fold's training lacks
  graph.labels[1] = kUnknown;
  CrossValidation validation({graph}, kPlain, 3);
  while (!validation.done()) validation.step();
  EXPECT_EQ(validation.pooled().scored, 99U);
  EXPECT_EQ(validation.pooled().targets[0].classes.size(), 4U);
}

TEST(GraphClasses, FilesKeepFeaturesForEachClass) {
  const auto read =
      read_graph_examples(R"({"node_features": [[[1, 2], [3, 4], [5, 6]]], "labels": [2]})", "t");
  const GraphExample again = read_graph_examples(write_graph_examples(read), "t").at(0);
  EXPECT_EQ(again.feature_classes, 3U);
  EXPECT_THAT(again.node_features.values, ::testing::ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_EQ(again.labels, Labelling{2});
}

TEST(GraphClasses, RefusesWhatDoesNotFit) {
  const auto examples = pictures(3, {6, 6}, 3, 1);
  const auto refuses = [](const auto& action, const char* cause) {
    EXPECT_THAT(action, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses([&] { train(examples, {.miss_cost = 2}); }, "every error costs 1");
  refuses([&] { train(examples, {.label_noise = LabelNoise{0.1, 0.2}}); }, "one rate");
  refuses([&] { predict(train(examples, kPlain), by_class(examples)[0]); }, "for each of 3 classes");
  refuses([&] { evaluate(GraphModel{.weights = {{1, 1, 1}, {1}}}, examples); }, "the model has two classes");
  refuses([&] { read_graph_examples(R"({"node_features": [1], "labels": [100]})", "t"); }, "from 0 to 99");
  refuses([&] { read_graph_examples(R"({"node_features": [[[1], [2]], [[1]]]})", "t"); }, "expected 2 rows");
}

}  // namespace
}  // namespace arcut
