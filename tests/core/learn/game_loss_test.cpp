#include "arcut/learn/game_loss.hpp"

#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

std::vector<double> uniform_numbers(Random& random, std::size_t count, double low, double high) {
  std::vector<double> numbers(count);
  for (double& number : numbers) number = random.uniform(low, high);
  return numbers;
}

// Nudges each of the numbers, which `value` reads.
template <class Value>
void expect_slopes(std::span<double> numbers, std::span<const double> slopes, const Value& value) {
  constexpr double kNudge = 1e-7;
  ASSERT_EQ(numbers.size(), slopes.size());
  const double before = value();
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    const double kept = std::exchange(numbers[k], numbers[k] + kNudge);
    EXPECT_NEAR((value() - before) / kNudge, slopes[k], 1e-5) << k;
    numbers[k] = kept;
  }
}

TEST(GameLoss, IsTheValueLessThePotentialOfTheLabels) {
  const Game chain{{2, 0.5, -1, -3}, {{0, 1, 0.25}, {1, 2, 1}, {2, 3, 0.25}}};
  const GameLoss found = loss(chain, std::vector{1, 1, 0, 0});
  EXPECT_DOUBLE_EQ(found.value, 2.5 - 1.5);
  EXPECT_EQ(found.by_unary, (std::vector<double>{0, -0.5, 0.5, 0}));
  EXPECT_EQ(found.by_weights, (std::vector<double>{-0.5, 1, -0.5}));
  EXPECT_THROW(loss(chain, std::vector{1, 1, 0}), Error);
  EXPECT_THROW(loss(chain, std::vector{1, 1, 0, 2}), Error);
}

TEST(GameLoss, OfAGridMatchesFiniteDifferencesAndItsListOfEdges) {
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    const std::size_t terms = 1 + trial % 4;
    const std::size_t classes = std::max<std::size_t>(terms, 2);
    std::vector<double> unary = uniform_numbers(random, 12 * terms, -2, 2);
    // One weight for all the edges that lead down, and one for each edge that leads right.
    std::vector<double> weights = uniform_numbers(random, 13, 0.1, 1);
    Grid<double> grid{{3, 4}, unary, {std::span(weights).first(1), std::span(weights).subspan(1)}};
    std::vector<int> labels(12);
    for (int& label : labels) label = static_cast<int>(random.below(classes));
    std::vector<int> known(12, kUnknown);
    known[5] = labels[5];
    labels[6] = kUnknown;

    grid.known = known;
    const GameLoss found = grid_loss(grid, labels);
    const auto value = [&] { return grid_loss(grid, labels).value; };
    expect_slopes(unary, found.by_unary, value);
    expect_slopes(weights, found.by_weights, value);
    EXPECT_EQ(found.by_unary[5 * terms], 0);
    EXPECT_EQ(found.by_unary[6 * terms], 0);

    std::vector<Edge> edges;
    for (int cell = 0; cell < 12; ++cell) {
      if (cell < 8) edges.push_back({cell, cell + 4, weights[0]});
      if (cell % 4 < 3) edges.push_back({cell, cell + 1, weights[1 + cell]});
    }
    PottsGame rows{{12, terms}, edges, known};
    rows.unary.values = unary;
    const GameLoss listed =
        terms == 1 ? loss(Game{unary, edges, {known.begin(), known.end()}}, labels) : loss(rows, labels);
    EXPECT_NEAR(listed.value, found.value, 1e-9);
    EXPECT_EQ(listed.by_unary, found.by_unary);
  }
}

TEST(GameLoss, OfManyClassesLiesBetweenZeroAndTheRelaxedGame) {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    PottsGame game{{4, 3}, {{0, 1, 0.7}, {1, 2, 0.4}, {2, 3, 0.9}, {0, 2, 0.3}}};
    game.unary.values = uniform_numbers(random, 12, -1, 1);
    const ClassLabelling labels = best_labelling(game);
    const double value = loss(game, labels).value;
    EXPECT_GE(value, 0);
    EXPECT_LE(value, solve_by_relaxation(game).upper - potential(game, labels) + 1e-9);
  }
}

}  // namespace
}  // namespace arcut
