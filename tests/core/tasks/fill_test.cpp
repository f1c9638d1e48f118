#include "arcut/tasks/fill.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/random.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Rows take the classes in turn, and the first `labelled` of them are labelled.
template <class Place>
Dataset rows_of(std::size_t rows, std::size_t classes, std::size_t labelled, const Place& place) {
  std::vector<std::string> names;
  for (std::size_t c = 0; c < classes; ++c) names.push_back("c" + std::to_string(c));
  FeatureMatrix features{rows, 0};
  ClassNumbers known;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto given = static_cast<int>(row % classes);
    const std::vector<double> values = place(given);
    features.columns = values.size();
    features.values.insert(features.values.end(), values.begin(), values.end());
    known.push_back(row < labelled ? given : kUnknown);
  }
  return class_dataset(std::move(features), target_with_classes("class", names), known);
}

Dataset moons(std::size_t labelled, std::uint64_t seed) {
  Random random(seed);
  return rows_of(400, 2, labelled, [&](int side) {
    const double angle = random.uniform(0, std::numbers::pi);
    const double sign = 1 - 2 * side;
    return std::vector{side + sign * std::cos(angle) + 0.1 * random.normal(),
                       0.5 * side + sign * std::sin(angle) + 0.1 * random.normal()};
  });
}

Dataset blobs(std::size_t rows, std::size_t classes, std::size_t labelled, double noise,
              std::uint64_t seed = 1) {
  Random random(seed);
  return rows_of(rows, classes, labelled, [&](int given) {
    std::vector<double> values(5);
    for (double& value : values) value = noise * random.normal();
    values[given] += 1;
    return values;
  });
}

double error_of(const FilledColumn& column, std::size_t classes) {
  double wrong = 0;
  for (std::size_t row = 0; row < column.of_row.size(); ++row) {
    wrong += static_cast<int>(column.of_row[row] != static_cast<int>(row % classes));
  }
  return wrong / static_cast<double>(column.filled);
}

TEST(Fill, FollowsTheMoonsFromFourLabelsAClass) {
  double cut = 0;
  double line = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    cut += error_of(fill(moons(8, seed))[0], 2) / 20;
    line +=
        error_of(fill(moons(8, seed), {.graph = FillGraph::kNone, .features = FillFeatures::kLinear})[0], 2) /
        20;
  }
  EXPECT_LT(cut, 0.03);
  EXPECT_GT(line, 0.1);
}

TEST(Fill, NeedsOnlyOneLabelAClass) {
  const FilledColumn column = fill(blobs(90, 3, 3, 0.1))[0];
  EXPECT_EQ(column.filled, 87);
  EXPECT_EQ(column.validated, 0);
  EXPECT_EQ(error_of(column, 3), 0);
  EXPECT_EQ(fill(blobs(2, 2, 2, 0.1))[0].of_row, (std::vector{0, 1}));
}

TEST(Fill, TwoLabelsAtNearlyOneHeightDoNotMakeHeightMatter) {
  Random random(1);
  Dataset strips = rows_of(200, 2, 2, [&](int side) {
    return std::vector{side + 0.03 * random.normal(), random.uniform()};
  });
  strips.features.values[1] = 0.5F;
  strips.features.values[3] = 0.501F;
  EXPECT_EQ(error_of(fill(strips)[0], 2), 0);
  EXPECT_EQ(error_of(fill(strips, {.graph = FillGraph::kNone})[0], 2), 0);
}

TEST(Fill, ValidationTellsSignalFromNoise) {
  const FilledColumn signal = fill(blobs(600, 3, 150, 0.5))[0];
  EXPECT_EQ(signal.validated, 150);
  EXPECT_NEAR(signal.constant_error, 2.0 / 3, 1e-12);
  EXPECT_LT(error_of(signal, 3), 0.2);
  EXPECT_NEAR(signal.validation_error, error_of(signal, 3), 0.08);
  EXPECT_GT(fill(blobs(300, 2, 100, 1000))[0].validation_error, 0.38);
}

TEST(Fill, ItsEstimateIsNotFooledByNoise) {
  constexpr int kRuns = 30;
  double estimate = 0;
  int trusted = 0;
  for (std::uint64_t seed = 1; seed <= kRuns; ++seed) {
    const FilledColumn column = fill(blobs(140, 2, 130, 1000, seed))[0];
    estimate += column.validation_error / kRuns;
    trusted += column.beats_constant ? 1 : 0;
  }
  EXPECT_NEAR(estimate, 0.5, 0.025);
  EXPECT_LE(trusted, 3);
  EXPECT_TRUE(fill(blobs(100, 2, 20, 0.2))[0].beats_constant);
}

TEST(Fill, HidesCopiesOfARowTogether) {
  Dataset data = blobs(50, 2, 40, 1000);
  const Dataset once = data;
  for (int copy = 0; copy < 4; ++copy) {
    data.features.append(once.features);
    data.labels.append(once.labels);
  }
  EXPECT_GT(fill(data)[0].validation_error, 0.2);  // a copy in sight would give the answer away
}

TEST(Fill, EveryGraphAndLossLearnsAndAgreesWithItsGame) {
  const Dataset data = blobs(120, 2, 40, 0.35);
  for (const FillGraph graph : {FillGraph::kNone, FillGraph::kNeighbours, FillGraph::kComplete}) {
    for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
      FillTrainer trainer(data, {.loss = loss, .graph = graph});
      EXPECT_THROW(trainer.columns(), Error);
      for (double before = 0; !trainer.done(); before = trainer.progress().fraction) {
        trainer.step();
        ASSERT_GE(trainer.progress().fraction, before);
      }
      const FilledColumn& column = trainer.columns()[0];
      EXPECT_LT(error_of(column, 2), 0.1);
      const Game game = trainer.game();
      EXPECT_EQ(game.edges.size() == 120 * 119 / 2, graph == FillGraph::kComplete);
      const GameSolution played = solve_by_two_cuts(game);
      for (std::size_t row = 0; row < 120; ++row) {
        EXPECT_EQ(column.of_row[row], played.prediction[row]);
        const double p = std::max(played.predictor[row], 1 - played.predictor[row]);
        EXPECT_NEAR(column.scores[row], loss == Loss::kArc ? p : 1, 1e-9);
      }
    }
  }
}

TEST(Fill, AnswersEachTargetAndTagWhileItsProgressRises) {
  Dataset data = blobs(60, 3, 30, 0.1);
  const ClassNumbers known = classes_of(data.schema.targets, data.labels).front();
  ClassNumbers is_last = known;
  for (int& given : is_last) given = given == kUnknown ? kUnknown : given / 2;
  data.schema.targets.push_back({"tags", TargetKind::kTags, {"last", "also last"}});
  data.labels = labels_of(data.schema.targets, {known, is_last, is_last});

  FillTrainer trainer(data, {.with_model = true});
  for (double before = 0; !trainer.done(); before = trainer.progress().fraction) {
    trainer.step();
    ASSERT_GE(trainer.progress().fraction, before);
  }
  ASSERT_EQ(trainer.columns().size(), 3);
  EXPECT_EQ(error_of(trainer.columns()[0], 3), 0);
  const FilledColumn& tag = trainer.columns()[2];
  EXPECT_EQ(trainer.target(2).name, "also last");
  for (std::size_t row = 0; row < 60; ++row) EXPECT_EQ(tag.of_row[row], row % 3 / 2);
}

TEST(Fill, ManyClassesAreOnePottsCut) {
  for (const Loss loss : {Loss::kArc, Loss::kHinge}) {
    FillTrainer trainer(blobs(1000, 5, 100, 0.6), {.loss = loss});
    while (!trainer.done()) trainer.step();
    const PottsGame game = trainer.potts_game();
    const std::vector<int>& chosen = trainer.columns()[0].of_row;
    AlphaExpansion expansion;
    EXPECT_NEAR(potential(game, expansion.solve(game, {}, chosen)), potential(game, chosen), 1e-6);
    EXPECT_GT(potential(game, chosen), potential(game, best_labelling({game.unary, {}, game.known})));
  }
}

// The mean probability of the likeliest class, less the share of rows where that class is right.
double overconfidence(const Matrix<double>& probabilities, std::size_t first_row) {
  double sum = 0;
  for (std::size_t row = first_row; row < probabilities.rows; ++row) {
    const std::span<const double> p = probabilities.row(row);
    const auto likeliest = std::max_element(p.begin(), p.end());
    sum += *likeliest - static_cast<double>(likeliest == p.begin() + static_cast<int>(row % p.size()));
  }
  return sum / static_cast<double>(probabilities.rows - first_row);
}

TEST(Fill, ProbabilitiesAreAsSureAsTheyAreRight) {
  for (const std::size_t classes : {2, 4}) {
    const FilledColumn column = fill(blobs(1200, classes, 300, 0.8), {.probabilities = true})[0];
    EXPECT_GT(error_of(column, classes), 0.15);
    EXPECT_NEAR(overconfidence(column.probabilities, 300), 0, 0.06);
    EXPECT_EQ(column.probabilities(1, 1), 1);
  }
  EXPECT_THAT([] { fill(blobs(30, 2, 4, 0.1), {.probabilities = true}); },
              ThrowsMessage<Error>(HasSubstr("fewer than 10")));
}

TEST(Fill, ItsModelIsNotMadeSureByTheRowsThatWereFilled) {
  FillTrainer trainer(blobs(900, 3, 210, 0.8), {.with_model = true});
  while (!trainer.done()) trainer.step();
  const FeatureMatrix fresh = blobs(1500, 3, 0, 0.8, 2).features;
  EXPECT_NEAR(overconfidence(predict_probabilities(trainer.model(), fresh), 0), 0, 0.07);
}

// Two links from each row, of which about `within` stay in its class on purpose.
std::vector<Edge> network(int rows, int classes, double within) {
  Random random(7);
  std::vector<Edge> links;
  for (int k = 0; k < 2 * rows; ++k) {
    const int from = k / 2;
    const auto to = static_cast<int>(random.uniform(0, rows));
    links.push_back({from, random.uniform() < within ? to - to % classes + from % classes : to, 1});
  }
  return links;
}

TEST(Fill, LinksHelpWhereTheyFollowTheClassesAndAreDroppedWhereTheyAreNoise) {
  const Dataset data = blobs(600, 3, 60, 0.7);
  const FilledColumn alone = fill(data)[0];
  const FilledColumn linked = fill(data, {.links = network(600, 3, 0.8)})[0];
  EXPECT_TRUE(linked.used_links);
  EXPECT_LT(error_of(linked, 3), error_of(alone, 3) / 2);
  const FilledColumn noise = fill(data, {.links = network(600, 3, 0)})[0];
  EXPECT_FALSE(noise.used_links);
  EXPECT_EQ(noise.of_row, alone.of_row);
}

// Fifteen labels mislead any test now and then, so one run proves nothing.
TEST(Fill, FewLabelsSeldomOverruleUsefulLinks) {
  const std::vector<Edge> links = network(300, 3, 0.45);
  int kept = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    if (fill(blobs(300, 3, 15, 0.7, seed), {.links = links})[0].used_links) ++kept;
  }
  EXPECT_GE(kept, 18);
}

TEST(Fill, ANetworkNeedsNoFeatures) {
  Dataset data = blobs(600, 3, 60, 1);
  data.features = FeatureMatrix::dense(600, 0);
  const std::vector<Edge> links = network(600, 3, 0.9);
  const FilledColumn column = fill(data, {.links = links})[0];
  EXPECT_LT(error_of(column, 3), 0.2);

  std::vector<Edge> untidy = links;
  for (const Edge& link : links) untidy.insert(untidy.end(), {{link.b, link.a, 0.5}, {link.a, link.a, 9}});
  EXPECT_EQ(fill(data, {.links = untidy})[0].scores, column.scores);
  EXPECT_THROW(fill(data, {.links = {{0, 600, 1}}}), Error);
  EXPECT_THROW(fill(data, {.links = {{0, 1, -1}}}), Error);
  EXPECT_THROW(fill(data, {.links = links, .with_model = true}), Error);
}

TEST(Fill, ALargeNetworkWithFewLabelsIsNotCutIntoOneClass) {
  Dataset data = blobs(6000, 4, 60, 1);
  data.features = FeatureMatrix::dense(6000, 0);
  EXPECT_LT(error_of(fill(data, {.links = network(6000, 4, 0.85)})[0], 4), 0.3);
}

TEST(Fill, ARowThatNoLinkReachesGetsTheCommonestClass) {
  const Dataset data = class_dataset(FeatureMatrix::dense(6, 0),
                                     target_with_classes("class", {"a", "b", "c"}), {0, 1, 2, 2, -1, -1});
  EXPECT_EQ(fill(data, {.links = {{1, 4, 1}}})[0].of_row, (std::vector{0, 1, 2, 2, 1, 2}));
}

TEST(Fill, CopesWithDuplicatesGapsConstantsAndAnUnlabelledIsland) {
  Dataset data = blobs(200, 2, 20, 0.1);
  for (std::size_t row = 0; row < 200; ++row) {
    float* values = &data.features.values[row * 5];
    values[2] = 7;
    values[3] = NAN;
    if (row % 7 == 0) values[4] = NAN;
    if (row >= 100) std::copy_n(&data.features.values[(98 + row % 2) * 5], 5, values);
    if (row >= 170) values[row % 2] += 3;
  }
  const FilledColumn column = fill(data)[0];
  EXPECT_EQ(error_of(column, 2), 0);
  EXPECT_THAT(column.scores, ::testing::Each(::testing::AllOf(::testing::Ge(0.5), ::testing::Le(1))));

  Dataset same = rows_of(60, 2, 15, [](int) { return std::vector{1.0}; });
  for (std::size_t row = 0; row < 12; ++row) same.labels(row, 0) = 1;
  EXPECT_EQ(fill(same)[0].of_row.back(), 1);
}

TEST(Fill, TheOrderOfJobsChangesNothing) {
  const Dataset data = blobs(4200, 3, 60, 0.4);
  const auto backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) job(--count);
  };
  EXPECT_EQ(fill(data)[0].scores, fill(data, {.parallel = backwards})[0].scores);
}

TEST(Fill, ALargeTableIsValidatedInPartAndAnsweredByRow) {
  for (const std::size_t classes : {2, 3}) {
    FillTrainer trainer(blobs(5000, classes, 150, 0.25), {.features = FillFeatures::kNone});
    while (!trainer.done()) trainer.step();
    const FilledColumn& column = trainer.columns()[0];
    EXPECT_EQ(column.validated, 150);
    EXPECT_LT(error_of(column, classes), 0.05);
    EXPECT_NEAR(column.validation_error, error_of(column, classes), 0.04);
    if (classes > 2) {
      EXPECT_EQ(best_labelling(trainer.potts_game()), column.of_row);
      continue;
    }
    const std::vector<double> level = levels(trainer.game());
    for (std::size_t row = 150; row < 5000; ++row) {
      if (column.of_row[row] != 1) continue;
      ASSERT_NEAR(column.scores[row], std::clamp((1 + level[row]) / 2, 0.0, 1.0), 1e-9);
    }
  }
}

TEST(Fill, ASavedModelLabelsNewRows) {
  Dataset data = blobs(90, 3, 30, 0.2);
  data.features.values[3] = NAN;
  FillTrainer trainer(data, {});
  while (!trainer.done()) trainer.step();
  const std::string text = write_model(trainer.model());
  const auto loaded = std::get<MultiLabelModel>(read_model(text));
  EXPECT_EQ(error_of(predict_classes(loaded, blobs(30, 3, 0, 0.2, 2).features)[0], 3), 0);
  EXPECT_THROW(predict_classes(loaded, FeatureMatrix::dense(1, 4)), Error);

  FillTrainer stepped(data, {.with_model = true});
  while (!stepped.done()) stepped.step();
  EXPECT_EQ(write_model(stepped.model()), text);
}

TEST(Fill, RefusesWhatCannotBeLearned) {
  const auto refused = [](const Dataset& data, const FillOptions& options, const char* cause) {
    EXPECT_THAT([&] { fill(data, options); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  Dataset data = blobs(20, 2, 4, 0.1);
  refused(blobs(20, 2, 1, 0.1), {}, "at least two classes");
  refused(blobs(kMaxCompleteRows + 1, 2, 4, 0.1), {.graph = FillGraph::kComplete}, "at most 3000 rows");
  refused(data, {.neighbours = 0}, "neighbours");
  refused(data, {.graph = FillGraph::kNone, .features = FillFeatures::kNone}, "nothing to learn from");
  EXPECT_THAT([] { class_dataset(FeatureMatrix::dense(1, 1), {"y"}, {256}); },
              ThrowsMessage<Error>(HasSubstr("no class 256")));
  data.labels(5, 0) = 2;
  refused(data, {}, "no class 2");
  data.labels = data.labels.select(indices_below(19));
  refused(data, {}, "for each row");
}

}  // namespace
}  // namespace arcut
