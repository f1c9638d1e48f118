#include "arcut/game/potts_bounds.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "arcut/error.hpp"
#include "random_potts.hpp"

namespace arcut {
namespace {

using testing::all_labellings;
using testing::random_potts;
using testing::Shape;

constexpr double kClose = 1e-7;

// The whole matrix game, of every labelling against every other.
double enumerate_value(const PottsGame& game) {
  const std::vector<ClassLabelling> all = all_labellings(game);
  std::vector<std::vector<double>> payoffs;
  for (const ClassLabelling& prediction : all) {
    std::vector<double>& row = payoffs.emplace_back();
    for (const ClassLabelling& truth : all) {
      row.push_back(potential(game, truth) + error_cost(game, prediction, truth));
    }
  }
  return solve_matrix_game(payoffs).value;
}

void expect_distributions(const PottsGame& game, const Matrix<double>& rows) {
  ASSERT_TRUE(rows.has_shape(game.nodes(), game.classes()));
  EXPECT_THAT(rows.values, ::testing::Each(::testing::Ge(0)));
  for (std::size_t node = 0; node < rows.rows; ++node) {
    EXPECT_NEAR(std::accumulate(rows.row(node).begin(), rows.row(node).end(), 0.0), 1, 1e-9);
    if (game.is_free(node)) continue;
    EXPECT_NEAR(rows(node, game.known[node]), 1, 1e-9);
  }
}

// upper − Ψ(y) is the loss on y, so this also says that the loss bounds the expected errors.
void expect_sound(const PottsGame& game, const PottsSolution& solution, double value) {
  EXPECT_LE(solution.lower, value + kClose);
  EXPECT_GE(solution.upper, value - kClose);
  EXPECT_LE(solution.lower, solution.upper);
  expect_distributions(game, solution.predictor);
  expect_distributions(game, solution.adversary);
  for (const ClassLabelling& truth : all_labellings(game)) {
    double errors = 0;
    for (std::size_t node = 0; node < truth.size(); ++node)
      errors += 1 - solution.predictor(node, truth[node]);
    ASSERT_LE(errors, solution.upper - potential(game, truth) + kClose);
  }
}

// Each node of a complete graph shuns one class, which no labelling can suit as well as halves do.
PottsGame frustrated(Random& random) {
  PottsGame game{Matrix<double>(4, 3), {}, {}};
  for (int a = 0; a < 4; ++a) {
    for (double& term : game.unary.row(a)) term = random.uniform(0, 0.3);
    game.unary(a, a % 3) = -5;
    for (int b = 0; b < a; ++b) game.edges.push_back({a, b, random.uniform(0.3, 1)});
  }
  return game;
}

TEST(Potts, AHedgeErrsAsOftenAsItSaysAnotherClass) {
  Matrix<double> predictor(2, 3);
  predictor.values = {0.5, 0.25, 0.25, 0, 0, 1};
  EXPECT_EQ(expected_errors(predictor, {1, 2}), 0.75);
  EXPECT_ANY_THROW(expected_errors(predictor, {1, 3}));
  EXPECT_ANY_THROW(expected_errors(predictor, {1}));
}

TEST(PottsBounds, TheWorkedExample) {
  PottsGame game{Matrix<double>(3, 3), {{0, 1, 0.5}, {1, 2, 0.25}}, {}};
  game.unary.values = {1, 0.6, 0, 0, 0.5, 0.2, 0, 0, 1.5};
  for (const PottsSolution& solution : {solve_by_relaxation(game), solve_by_double_oracle(game)}) {
    EXPECT_TRUE(solution.converged);
    EXPECT_NEAR(solution.lower, 103.0 / 30, 1e-9);
    EXPECT_NEAR(solution.upper, 103.0 / 30, 1e-9);
  }
}

TEST(PottsBounds, HoldTheValueBetweenThemHoweverEarlyTheyStop) {
  Random random(1);
  int apart = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const PottsGame game = trial % 3 == 0 ? frustrated(random) : random_potts(random, 4, 2 + random.below(2));
    const double value = enumerate_value(game);
    for (const int rounds : {1, 7, 20'000}) {
      expect_sound(game, solve_by_relaxation(game, {.max_rounds = rounds}), value);
      expect_sound(game, solve_by_double_oracle(game, {.max_rounds = rounds}), value);
    }
    const PottsSolution solution = solve_by_relaxation(game);
    if (solution.upper < value + 1e-3) continue;
    ++apart;
    EXPECT_FALSE(solution.converged);
    EXPECT_FALSE(solve_by_double_oracle(game).converged);
  }
  EXPECT_GT(apart, 10);
}

TEST(PottsBounds, MeetOnTrees) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const PottsGame game = random_potts(random, 1 + trial % 20, 3 + random.below(3), Shape::kTree);
    const PottsSolution solution = solve_by_relaxation(game);
    EXPECT_TRUE(solution.converged) << trial;
    EXPECT_NEAR(solution.lower, solution.upper, 1e-9);
  }
}

TEST(PottsBounds, MeetTheTwoCutsForTwoClasses) {
  Random random(3);
  RelaxedSolver solver;
  for (int trial = 0; trial < 100; ++trial) {
    const PottsGame game = random_potts(random, 1 + trial % 10, 2);
    const PottsSolution exact = solve_by_relaxation(game);
    EXPECT_EQ(exact.lower, exact.upper);
    for (solver.start(game); !solver.done();) solver.step();
    for (const PottsSolution& solution : {solver.solution(), solve_by_double_oracle(game)}) {
      EXPECT_NEAR(solution.lower, exact.lower, kClose);
      EXPECT_NEAR(solution.upper, exact.upper, kClose);
    }
  }
}

TEST(PottsBounds, AWarmStartSavesRounds) {
  Random random(4);
  const PottsGame game = random_potts(random, 300, 4, Shape::kTree);
  RelaxedSolver solver;
  const auto rounds = [&] {
    for (solver.start(game, {.tolerance = 1e-3}); !solver.done();) solver.step();
    return solver.solution().rounds;
  };
  const int cold = rounds();
  EXPECT_LT(2 * rounds(), cold);
}

TEST(PottsBounds, NoLabellingPassesThePotentialBoundAndOnATreeOneMeetsIt) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const PottsGame game = random_potts(random, 6, 2 + random.below(2));
    EXPECT_GE(potential_bound(game, {.max_rounds = 1 + trial}), testing::best_potential(game) - kClose);
    const PottsGame tree = random_potts(random, 6, 3, Shape::kTree);
    EXPECT_NEAR(potential_bound(tree), testing::best_potential(tree), kClose);
  }
}

TEST(PottsDoubleOracle, TracesRoundsWhoseLowerBoundThePlaysEarn) {
  Random random(6);
  const PottsGame game = frustrated(random);
  std::vector<PottsRound> rounds;
  const PottsSolution solution = solve_by_double_oracle(game, {}, &rounds);
  ASSERT_EQ(rounds.size(), solution.rounds);
  EXPECT_EQ(rounds.back().lower, solution.lower);
  EXPECT_EQ(rounds.back().payoffs.size(), rounds.back().rows.size());
  for (const ClassLabelling& prediction : all_labellings(game)) {
    double earned = 0;
    for (const auto& [truth, probability] : solution.adversary_plays) {
      earned += probability * (potential(game, truth) + error_cost(game, prediction, truth));
    }
    EXPECT_GE(earned, solution.lower - kClose);
  }
  EXPECT_FALSE(solution.out_of_rounds);
  EXPECT_TRUE(solve_by_double_oracle(game, {.max_rounds = 1}).out_of_rounds);
}

TEST(PottsBounds, RefuseAGameTooLargeToRelax) {
  const PottsGame game{Matrix<double>(2, 1000), std::vector<Edge>(50'000, {0, 1, 1}), {}};
  EXPECT_THAT([&] { solve_by_relaxation(game); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("at most 50000000")));
}

}  // namespace
}  // namespace arcut
