#include "arcut/game/matrix_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "arcut/error.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Ge;
using Payoffs = std::vector<std::vector<double>>;

void expect_equilibrium(const Payoffs& payoffs, const MatrixSolution& solution, double tolerance) {
  for (const std::vector<double>& mix : {solution.rows, solution.columns}) {
    EXPECT_THAT(mix, Each(Ge(0)));
    EXPECT_NEAR(std::accumulate(mix.begin(), mix.end(), 0.0), 1, 1e-12);
  }
  for (const std::vector<double>& row : payoffs) {
    ASSERT_GE(std::inner_product(row.begin(), row.end(), solution.columns.begin(), 0.0),
              solution.value - tolerance);
  }
  for (std::size_t column = 0; column < solution.columns.size(); ++column) {
    double payoff = 0;
    for (std::size_t row = 0; row < payoffs.size(); ++row)
      payoff += solution.rows[row] * payoffs[row][column];
    ASSERT_LE(payoff, solution.value + tolerance);
  }
}

TEST(MatrixGame, SolvesRockPaperScissors) {
  const MatrixSolution solution = solve_matrix_game({{0, 1, -1}, {-1, 0, 1}, {1, -1, 0}});
  EXPECT_NEAR(solution.value, 0, 1e-12);
  EXPECT_THAT(solution.rows, Each(DoubleNear(1.0 / 3, 1e-12)));
  EXPECT_THAT(solution.columns, Each(DoubleNear(1.0 / 3, 1e-12)));
}

TEST(MatrixGame, SolvesDegenerateGamesAtAnyScale) {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const double unit = std::pow(10, random.uniform(-20, 20));
    const std::size_t distinct = trial % 4 == 0 ? 1000000 : 1 + random.below(3);
    Payoffs payoffs(1 + random.below(40), std::vector<double>(1 + random.below(40)));
    for (std::vector<double>& row : payoffs) {
      for (double& payoff : row)
        payoff = unit * (5 + static_cast<double>(random.below(distinct)) / static_cast<double>(distinct));
      if (random.chance(0.2)) row = payoffs.front();
    }
    expect_equilibrium(payoffs, solve_matrix_game(payoffs), 1e-9 * unit);
  }
}

TEST(MatrixGame, NeedsFewerPivotsFromTheLastBasis) {
  Random random(2);
  const auto draw = [&](std::size_t count) {
    std::vector<double> payoffs(count);
    for (double& payoff : payoffs) payoff = static_cast<double>(random.below(5));
    return payoffs;
  };
  MatrixGame warm(1);
  MatrixGame unsolved(1);
  std::vector<Pivot> warm_pivots;
  std::vector<Pivot> cold_pivots;
  for (int round = 0; round < 60; ++round) {
    const std::vector<double> row = draw(warm.columns());
    const std::vector<double> column = draw(warm.rows() + 1);
    for (MatrixGame* game : {&warm, &unsolved}) {
      game->add_row(row);
      game->add_column(column);
    }
    expect_equilibrium(warm.payoffs(), warm.solve(&warm_pivots), 1e-9);
    MatrixGame(unsolved).solve(&cold_pivots);
  }
  EXPECT_LT(2 * warm_pivots.size(), cold_pivots.size());
}

TEST(MatrixGame, RefusesRaggedOrInfinitePayoffs) {
  EXPECT_THROW(solve_matrix_game({{1, 2}, {3}}), Error);
  EXPECT_THROW(solve_matrix_game({{1, HUGE_VAL}}), Error);
  EXPECT_THROW(solve_matrix_game({}), Error);
}

}  // namespace
}  // namespace arcut
