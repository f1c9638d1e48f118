#include "arcut/synthetic/lesson_data.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "arcut/error.hpp"

namespace arcut {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::Le;

TEST(LessonData, AGridGameJoinsNeighboursAndLeavesManyNodesContested) {
  const Game game = generate_grid_game(12, 10, 1);
  EXPECT_EQ(game.edges.size(), 11U * 10 + 12 * 9);
  const std::vector<double> adversary = solve_by_two_cuts(game).adversary;
  EXPECT_THAT(std::count(adversary.begin(), adversary.end(), 0.5), AllOf(Ge(36), Le(84)));
  EXPECT_EQ(game.unary, generate_grid_game(12, 10, 1).unary);
  EXPECT_NE(game.unary, generate_grid_game(12, 10, 2).unary);
  EXPECT_THROW(generate_grid_game(0, 3, 1), Error);
}

TEST(LessonData, PointsAreBalancedAndInRange) {
  for (const PointShape shape : {PointShape::kMoons, PointShape::kRings, PointShape::kSpirals}) {
    const Dataset data = generate_points(shape, 200, 3);
    EXPECT_THAT(data.features.values, Each(AllOf(Ge(-1), Le(1))));
    EXPECT_EQ(std::count(data.labels.values.begin(), data.labels.values.end(), 1), 100);
  }
}

TEST(LessonData, TheInnerRingIsClassOne) {
  const Dataset data = generate_points(PointShape::kRings, 200, 3);
  for (std::size_t row = 0; row < 200; ++row) {
    const double radius = std::hypot(data.features.values[2 * row], data.features.values[2 * row + 1]);
    EXPECT_EQ(data.labels(row, 0), radius < 0.6 ? 1 : 0);
  }
}

TEST(LessonData, EachArmIsTheFirstTurnedByAThird) {
  const Arms arms = generate_arms(300, 3);
  for (std::size_t row = 0; row < 300; ++row) {
    const double x = arms.features.values[2 * row];
    const double y = arms.features.values[2 * row + 1];
    const double reach = std::hypot(x, y) / 0.92;
    const double turn = std::numbers::pi * (2.4 * reach + 2.0 * arms.classes[row] / 3);
    EXPECT_TRUE(reach < 0.5 || std::cos(std::atan2(y, x) - turn) > 0.5) << row;
  }
  EXPECT_EQ(std::count(arms.classes.begin(), arms.classes.end(), 2), 100);
}

TEST(LessonData, ADayWithNoCloudsIsSunny) {
  const Dataset data = generate_sunny_landscapes(50, 1);
  const auto& tags = data.schema.targets;
  ASSERT_EQ(tags.at(0).name + ' ' + tags.at(2).name + ' ' + tags.at(10).name, "clouds night sunny");
  for (std::size_t row = 0; row < 50; ++row) {
    EXPECT_EQ(data.labels(row, 10) == 1, data.labels(row, 0) + data.labels(row, 2) == 0);
  }
}

TEST(LessonData, ThePrincipalPlaneFindsSharedThenLoneVariation) {
  // The first two columns move together, in different units, and the third is independent of them.
  const FeatureMatrix features{4, 3, {0, 0, 0, 1, 100, 5, 2, 200, 5, 3, 300, 0}, {}, {}};
  const Matrix<float> plane = principal_plane(features);
  const std::vector<float> expected = {-1, -1, -1.0F / 3, 1, 1.0F / 3, 1, 1, -1};
  EXPECT_THAT(plane.values, testing::Pointwise(testing::FloatNear(1e-4F), expected));
}

TEST(LessonData, LandscapeTagsKeepTheirPromises) {
  const Dataset data = generate_landscapes(200, 1);
  const auto has = [&](std::size_t row, const char* name) {
    const auto& tags = data.schema.targets;
    const auto tag =
        std::find_if(tags.begin(), tags.end(), [&](const auto& own) { return own.name == name; });
    return data.labels(row, static_cast<std::size_t>(tag - tags.begin())) == 1;
  };
  int ships = 0;
  for (std::size_t row = 0; row < 200; ++row) {
    ships += has(row, "ship") ? 1 : 0;
    EXPECT_LE(has(row, "ship"), has(row, "sea"));
    EXPECT_LE(has(row, "rain"), has(row, "clouds"));
  }
  EXPECT_THAT(ships, AllOf(Ge(50), Le(120)));
}

TEST(LessonData, OneLandscapeIsThatSeedsRow) {
  const std::vector<std::size_t> third = {2};
  const Dataset row = generate_landscapes(3, 5).select(third);
  const Landscape landscape = generate_landscape(7);
  EXPECT_EQ(landscape.example.features.values, row.features.values);
  EXPECT_EQ(landscape.example.labels, row.labels);
  EXPECT_EQ(landscape.glimpse.values.size() / 4, row.features.columns / 3);
}

}  // namespace
}  // namespace arcut
