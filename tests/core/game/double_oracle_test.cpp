#include "arcut/game/double_oracle.hpp"

#include <gtest/gtest.h>

#include "random_games.hpp"

namespace arcut::testing {
namespace {

TEST(DoubleOracle, AgreesWithTwoCuts) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    SCOPED_TRACE(trial);
    const Game game = random_game(random, 40);
    const GameSolution exact = solve_by_two_cuts(game);
    const GameSolution found = solve_by_double_oracle(game);
    ASSERT_TRUE(found.converged);
    ASSERT_NEAR(found.lower, exact.value, 1e-7);
    ASSERT_NEAR(found.upper, exact.value, 1e-7);
    ASSERT_NEAR(adversary_reply(game, found.predictor).payoff, exact.value, 1e-7);
    ASSERT_EQ(found.prediction, exact.prediction);
  }
}

TEST(DoubleOracle, SaysSoAtItsRoundLimit) {
  Random random(2);
  Game game;
  for (int node = 0; node < 60; ++node) game.unary.push_back(random.uniform(-1, 1));
  const GameSolution found = solve_by_double_oracle(game, {.max_rounds = 3});
  const double value = solve_by_two_cuts(game).value;
  EXPECT_FALSE(found.converged);
  EXPECT_LE(found.lower, value + 1e-12);
  EXPECT_GT(found.upper, value + 0.1);
}

TEST(DoubleOracle, TraceShowsTheRoundsThatRan) {
  Random random(3);
  std::size_t pivots = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Game game = random_game(random, 10);
    std::vector<OracleRound> rounds;
    const GameSolution traced = solve_by_double_oracle(game, {}, &rounds);
    EXPECT_EQ(traced.predictor, solve_by_double_oracle(game).predictor);
    EXPECT_EQ(traced.cuts, rounds.size() + 1);
    for (std::size_t k = 0; k < rounds.size(); ++k) {
      const OracleRound& round = rounds[k];
      EXPECT_NEAR(round.payoffs.back().back(), payoff(game, round.rows.back(), round.columns.back()), 1e-12);
      EXPECT_LE(round.predictor_reply.payoff, round.mix.value + 1e-9);
      EXPECT_GE(round.adversary_reply.payoff, round.mix.value - 1e-9);
      EXPECT_TRUE(k == 0 || (round.lower >= rounds[k - 1].lower && round.upper <= rounds[k - 1].upper));
      EXPECT_TRUE(round.pivots.empty() || round.pivots.back().after.value == round.mix.value);
      EXPECT_FALSE(round.flow.empty());
      pivots += round.pivots.size();
    }
  }
  EXPECT_GT(pivots, 100);
}

}  // namespace
}  // namespace arcut::testing
