#include "arcut/tasks/graphs.hpp"

#include <gmock/gmock.h>

#include "arcut/error.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "random_games.hpp"

namespace arcut::testing {
namespace {

std::vector<GraphExample> noisy_pictures(std::size_t count, std::uint64_t seed) {
  std::vector<GraphExample> examples;
  for (std::size_t k = 0; k < count; ++k) {
    const NoisyPicture picture = generate_noisy_picture({}, seed + k);
    examples.push_back(denoising_example(picture.grey, picture.clean));
  }
  return examples;
}

// Chains whose labels run in streaks, with some known and a share blank.
std::vector<GraphExample> chains(Random& random, std::size_t features, double blank = 0.1) {
  std::vector<GraphExample> examples(25);
  for (GraphExample& example : examples) {
    constexpr int kNodes = 6;
    example.node_features = {kNodes, features};
    example.edge_features = {kNodes - 1, features};
    auto label = static_cast<Label>(random.below(2));
    for (int node = 0; node < kNodes; ++node) {
      if (random.chance(0.15)) label = static_cast<Label>(1 - label);
      for (float& value : example.node_features.row(node))
        value = static_cast<float>(label + 2 * random.normal());
      example.labels.push_back(random.chance(blank) ? kUnknown : label);
      example.known.push_back(random.chance(0.2) ? label : kUnknown);
      if (node > 0) example.edges.push_back({node - 1, node});
    }
    for (float& value : example.edge_features.values) value = static_cast<float>(random.uniform());
  }
  return examples;
}

TEST(GraphTraining, EdgesCutTheDenoisingErrorFivefold) {
  const std::vector<GraphExample> unseen = noisy_pictures(20, 100);
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    const GraphModel with_edges = train(noisy_pictures(10, 0), {.loss = loss});
    const GraphModel without = train(noisy_pictures(10, 0), {.loss = loss, .edges = false});
    const Evaluation scored = evaluate(with_edges, unseen);
    EXPECT_TRUE(with_edges.convergence.converged);
    EXPECT_LT(5 * scored.hamming, evaluate(without, unseen).hamming);
    EXPECT_LE(scored.expected_hamming, scored.bound);
    EXPECT_LE(scored.hamming, 2 * scored.expected_hamming);
  }
}

TEST(GraphTraining, StartsAtHalfANodeAndTheHingeAtOne) {
  for (const auto& [loss, start] : {std::pair(Loss::kArc, 0.5), std::pair(Loss::kHinge, 1.0)}) {
    const GraphModel model = train(noisy_pictures(1, 0), {.loss = loss, .max_iterations = 1});
    EXPECT_DOUBLE_EQ(model.convergence.objective, start);
    EXPECT_FALSE(model.convergence.converged);
  }
}

TEST(GraphTraining, EdgesNeverRaiseTheOptimum) {
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    const std::vector<GraphExample> examples = chains(random, 1 + random.below(12));
    GraphOptions options{.loss = trial % 2 == 0 ? Loss::kArc : Loss::kHinge,
                         .lambda = std::pow(10, random.uniform(-6, -1)),
                         .miss_cost = trial % 3 == 0 ? 3.0 : 1.0,
                         .label_noise = LabelNoise(),
                         .gap = 1e-5};
    const Convergence with_edges = train(examples, options).convergence;
    options.edges = false;
    const Convergence without = train(examples, options).convergence;
    ASSERT_TRUE(with_edges.converged && without.converged);
    EXPECT_LE(with_edges.dual, with_edges.objective + 1e-12);
    EXPECT_LE(with_edges.objective, without.objective * (1 + 2e-5));
  }
}

TEST(GraphTraining, ReportsTheLossThatEnumerationFinds) {
  Random random(2);
  const std::vector<GraphExample> examples = chains(random, 3, 0);
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    const GraphModel model = train(examples, {.loss = loss, .label_noise = LabelNoise()});
    double sum = 0;
    for (const GraphExample& example : examples)
      sum += enumerate_loss(loss, game_for(model, example), example.labels);
    const Evaluation scored = evaluate(model, examples);
    EXPECT_NEAR(model.convergence.bound, sum / static_cast<double>(scored.scored), 1e-6);
    EXPECT_NEAR(scored.bound, sum / static_cast<double>(scored.scored), 1e-12);
  }
}

TEST(GraphTraining, IgnoresTheUnitsOfItsFeatures) {
  Random random(3);
  const std::vector<GraphExample> examples = chains(random, 2);
  std::vector<GraphExample> rescaled = examples;
  for (GraphExample& example : rescaled) {
    for (float& value : example.node_features.values) value = 1024 * value + 4096;
    for (float& value : example.edge_features.values) value /= 1024;
  }
  const GraphOptions options{.gap = 1e-6};
  EXPECT_NEAR(train(examples, options).convergence.objective, train(rescaled, options).convergence.objective,
              1e-5);
}

TEST(GraphTraining, UnlabelledNodesChangeNothing) {
  Random random(5);
  const std::vector<GraphExample> examples = chains(random, 2);
  std::vector<GraphExample> grown = examples;
  for (GraphExample& example : grown) {
    example.edges.push_back({0, static_cast<int>(example.labels.size())});
    example.labels.push_back(kUnknown);
    example.known.push_back(kUnknown);
    for (Matrix<float>* features : {&example.node_features, &example.edge_features}) {
      features->values.insert(features->values.end(), {500, 9});
      ++features->rows;
    }
  }
  const GraphModel expected = train(examples);
  const GraphModel found = train(grown);
  const auto near = ::testing::DoubleNear(1e-9);
  EXPECT_THAT(found.weights.node, ::testing::Pointwise(near, expected.weights.node));
  EXPECT_THAT(found.weights.edge, ::testing::Pointwise(near, expected.weights.edge));
  EXPECT_NEAR(found.intercept, expected.intercept, 1e-9);
}

TEST(GraphPrediction, KeepsKnownLabelsAndNeverReadsAnswers) {
  Random random(4);
  const std::vector<GraphExample> examples = chains(random, 2);
  const GraphModel model = train(examples);
  for (GraphExample example : examples) {
    const auto [predicted, scores, found_levels] = predict(model, example);
    example.labels.clear();
    EXPECT_EQ(predict_labels(model, example), predicted);
    for (std::size_t node = 0; node < predicted.size(); ++node) {
      EXPECT_TRUE(example.known[node] == kUnknown || example.known[node] == predicted[node]);
      EXPECT_EQ(found_levels[node] > 0, predicted[node] == 1);
    }
  }
  EXPECT_THROW(predict(model, chains(random, 3).front()), Error);
}

}  // namespace
}  // namespace arcut::testing
