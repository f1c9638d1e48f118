#include <gtest/gtest.h>

#include <numeric>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "arcut/tasks/graphs.hpp"

namespace arcut {
namespace {

using Examples = std::vector<GraphExample>;

Examples pictures(std::size_t count, const NoiseOptions& options, std::uint64_t seed = 0) {
  Examples examples;
  for (std::size_t k = 0; k < count; ++k) {
    const NoisyPicture picture = generate_noisy_picture(options, seed + k);
    examples.push_back(denoising_example(picture.grey, picture.clean));
  }
  return examples;
}

// The shapes fill only the middle of each picture, so about a tenth of the labels are 1.
Examples sparse_pictures(std::size_t count, std::uint64_t seed) {
  Examples examples;
  for (std::size_t k = 0; k < count; ++k) {
    const LabelMatrix shapes = generate_noisy_picture({16, 16}, seed + k).clean;
    LabelMatrix clean(32, 32);
    for (std::size_t y = 0; y < shapes.rows; ++y) {
      for (std::size_t x = 0; x < shapes.columns; ++x) clean(y + 8, x + 8) = shapes(y, x);
    }
    examples.push_back(denoising_example(add_noise(clean, 1, seed + k), clean));
  }
  return examples;
}

Examples spoiled(Examples examples, const LabelNoise& noise) {
  Random random(7);
  for (GraphExample& example : examples) {
    for (Label& label : example.labels) {
      if (random.chance(label == 1 ? noise.missed : noise.false_alarm)) label = static_cast<Label>(1 - label);
    }
  }
  return examples;
}

double error_of(const GraphModel& model, const Examples& examples) {
  double wrong = 0;
  double nodes = 0;
  for (const GraphExample& example : examples) {
    const Labelling said = predict_labels(model, example);
    for (std::size_t node = 0; node < said.size(); ++node)
      wrong += said[node] == example.labels[node] ? 0 : 1;
    nodes += static_cast<double>(said.size());
  }
  return wrong / nodes;
}

// A single draw of so few pictures can pass 1.2 by chance, so this takes the mean of three.
TEST(WrongGraphLabels, CostLittleOnceTheyAreMended) {
  for (const double noise : {0.6, 1.0}) {
    const Examples unseen = pictures(20, {.noise = noise}, 100);
    const auto mean_error = [&](double rate) {
      double sum = 0;
      for (const std::uint64_t seed : {0, 10, 20}) {
        const GraphModel model = train(pictures(10, {.noise = noise, .flipped = rate}, seed));
        EXPECT_TRUE(model.convergence.converged);
        EXPECT_NEAR(model.label_noise.missed, rate, 0.04);
        sum += error_of(model, unseen);
      }
      return sum / 3;
    };
    const double clean = mean_error(0);
    for (const double rate : {0.05, 0.1, 0.2})
      EXPECT_LT(mean_error(rate), 1.2 * clean) << noise << " " << rate;
  }
}

TEST(WrongGraphLabels, HurtTheHingeAndThePlainLoss) {
  const Examples examples = pictures(6, {.flipped = 0.2});
  const Examples unseen = pictures(10, {}, 100);
  const double corrected = error_of(train(examples), unseen);
  EXPECT_GT(error_of(train(examples, {.loss = Loss::kHinge}), unseen), 2 * corrected);
  EXPECT_GT(error_of(train(examples, {.label_noise = LabelNoise()}), unseen), 5 * corrected);
}

TEST(WrongGraphLabels, AreFoundWhenTheyOutnumberARareClass) {
  const Examples examples = sparse_pictures(8, 0);
  const Examples unseen = sparse_pictures(20, 100);
  EXPECT_LT(error_of(train(spoiled(examples, {0.15, 0.15})), unseen),
            1.2 * error_of(train(examples), unseen));
}

TEST(WrongGraphLabels, UnevenRatesCanBeGiven) {
  const LabelNoise noise{0.3, 0.01};
  const Examples examples = pictures(10, {});
  const Examples unseen = pictures(20, {}, 100);
  const GraphModel model = train(spoiled(examples, noise), {.label_noise = noise});
  EXPECT_NEAR(model.label_noise.missed, noise.missed, 0.03);
  EXPECT_LT(error_of(model, unseen), 1.5 * error_of(train(examples), unseen));
}

TEST(WrongGraphLabels, AGivenRateIsKeptUnlessItIsTooHigh) {
  const Examples examples = pictures(6, {.flipped = 0.1});
  const Examples unseen = pictures(10, {}, 100);
  EXPECT_EQ(train(examples, {.label_noise = LabelNoise{0.07, 0.07}}).label_noise, (LabelNoise{0.07, 0.07}));

  const GraphModel lowered = train(examples, {.label_noise = LabelNoise{0.4, 0.4}});
  EXPECT_TRUE(lowered.convergence.converged);
  EXPECT_GE(lowered.convergence.dual, 0);
  EXPECT_NEAR(lowered.label_noise.missed, 0.1, 0.02);
  EXPECT_LT(error_of(lowered, unseen), 1.2 * error_of(train(pictures(6, {})), unseen));
  EXPECT_LT(train(pictures(6, {}), {.label_noise = LabelNoise{0.2, 0.2}}).label_noise.missed, 0.02);
}

TEST(WrongGraphLabels, SloppyOutlinesCostLessWhenMended) {
  const Examples examples = pictures(6, {.flipped = 0.2, .outlines = true});
  const Examples unseen = pictures(10, {}, 100);
  EXPECT_LT(error_of(train(examples), unseen),
            error_of(train(examples, {.label_noise = LabelNoise()}), unseen) / 2);
}

TEST(WrongGraphLabels, MendingRestoresMostAndItsBoundHoldsForTheRecordedOnes) {
  Examples examples = pictures(6, {.flipped = 0.2});
  examples[0].labels[0] = kUnknown;
  const GraphModel model = train(examples);
  EXPECT_TRUE(model.mended);
  const Evaluation scores = evaluate(model, examples);
  EXPECT_LT(scores.expected_hamming, model.convergence.bound);
  EXPECT_LT(model.convergence.bound, scores.bound);

  const Labelling mended = mend_labels(model, examples[0]);
  const Labelling truth = pictures(1, {})[0].labels;
  EXPECT_EQ(mended[0], kUnknown);
  EXPECT_LT(
      std::inner_product(mended.begin(), mended.end(), truth.begin(), 0, std::plus(), std::not_equal_to()),
      40);
}

// Over all the ways in which a pair's labels can go wrong, the corrected loss averages to the true one.
TEST(WrongGraphLabels, ExactProportionsGiveTheCleanOptimum) {
  const auto pair = [](float first, float second, Labelling labels) {
    GraphExample example{{2, 1}, {{0, 1}}, {1, 1, 1}, std::move(labels)};
    example.node_features.values = {first, second};
    return example;
  };
  const Examples clean = {pair(2, -0.5, {1, 1}), pair(-1, 0.5, {0, 0}), pair(1, -2, {1, 0}),
                          pair(1, 1, {0, 0})};
  Examples noisy;
  for (const GraphExample& example : clean) {
    for (int draw = 0; draw < 16; ++draw) {
      Labelling& labels = noisy.emplace_back(example).labels;
      if (draw % 4 == 0) labels[0] = static_cast<Label>(1 - labels[0]);
      if (draw / 4 == 0) labels[1] = static_cast<Label>(1 - labels[1]);
    }
  }
  GraphOptions options{.lambda = 0.01, .label_noise = LabelNoise(), .gap = 1e-7};
  const double expected = train(clean, options).convergence.objective;
  options.label_noise = {0.25, 0.25};
  EXPECT_NEAR(train(noisy, options).convergence.objective, expected, 1e-6);
}

TEST(WrongGraphLabels, TheSearchKeepsToThePassLimit) {
  const Examples examples = pictures(2, {.flipped = 0.1});
  for (const int limit : {3, 12, 16}) {
    const Convergence convergence = train(examples, {.max_iterations = limit}).convergence;
    EXPECT_EQ(convergence.iterations, limit);
    EXPECT_FALSE(convergence.converged);
  }
}

TEST(WrongGraphLabels, TheHingeHasNoCorrection) {
  EXPECT_THROW(train(pictures(1, {}), {.loss = Loss::kHinge, .label_noise = LabelNoise{0.1, 0.1}}), Error);
}

// Lone nodes, whose class shifts each of many features a little.
Examples weak_features(std::size_t examples, std::size_t nodes, Random& random) {
  Examples made(examples);
  for (GraphExample& example : made) {
    example.node_features = {nodes, 60};
    for (std::size_t node = 0; node < nodes; ++node) {
      example.labels.push_back(static_cast<Label>(random.below(2)));
      for (float& value : example.node_features.row(node))
        value = static_cast<float>(0.25 * example.labels[node] + random.normal());
    }
  }
  return made;
}

TEST(GraphTuning, RegularisesManyWeightsOnOneGraphOrSeveral) {
  Random random(1);
  const Examples unseen = weak_features(1, 4000, random);
  for (const std::size_t count : {1, 10}) {
    const Examples examples = weak_features(count, 150 / count, random);
    GraphTrainer trainer(examples, {});
    EXPECT_EQ(trainer.progress().stage, Progress::Stage::kTuning);
    while (!trainer.done()) trainer.step();
    EXPECT_EQ(trainer.progress().fraction, 1);
    EXPECT_TRUE(trainer.model().convergence.converged);
    EXPECT_LT(error_of(trainer.model(), unseen), 0.9 * error_of(train(examples, {.lambda = 1e-4}), unseen));
  }
}

// Only the small difference of two features tells the class, and the first guess is too strong to learn it.
TEST(GraphTuning, LeavesItsGuessWhenFoldsClearlyGain) {
  Random random(2);
  GraphExample example{{60, 2}};
  for (std::size_t node = 0; node < example.node_features.rows; ++node) {
    example.labels.push_back(static_cast<Label>(node % 2));
    example.node_features(node, 0) = static_cast<float>(random.normal());
    example.node_features(node, 1) = example.node_features(node, 0) + (node % 2 == 0 ? -0.04F : 0.04F);
  }
  const GraphModel model = train({example});
  EXPECT_LT(model.lambda, 0.01);
  EXPECT_LT(error_of(model, {example}), 0.05);
  EXPECT_GT(error_of(train({example}, {.lambda = 0.03}), {example}), 0.2);
}

}  // namespace
}  // namespace arcut
