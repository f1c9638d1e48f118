#include "arcut/game/simplex_trace.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Ge;
using ::testing::Le;
using ::testing::Pointwise;

constexpr double kClose = 1e-8;

Matrix<double> matrix_of(std::size_t rows, const std::vector<double>& values) {
  Matrix<double> matrix(rows, values.size() / rows);
  matrix.values = values;
  return matrix;
}

double total(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// Whatever the nonbasic variables are, the tableau must keep Σ p = 1 and s = p A − v.
void expect_same_equations(const Matrix<double>& payoffs, const SimplexStep& step, Random& random) {
  std::vector<double> shares(payoffs.rows);
  std::vector<double> slacks(payoffs.columns);
  const auto place = [&](const SimplexVariable& variable) -> double& {
    return (variable.is_slack ? slacks : shares)[variable.index];
  };
  std::vector<double> right{1};
  for (const SimplexVariable& variable : step.nonbasic) {
    place(variable) = random.uniform();
    right.push_back(place(variable));
  }
  const auto left = [&](std::size_t row) {
    return std::inner_product(right.begin(), right.end(), step.tableau.row(row).begin(), 0.0);
  };
  for (std::size_t k = 0; k < step.basic.size(); ++k) place(step.basic[k]) = left(k + 1);

  EXPECT_NEAR(total(shares), 1, kClose);
  for (std::size_t column = 0; column < payoffs.columns; ++column) {
    double earned = 0;
    for (std::size_t row = 0; row < payoffs.rows; ++row) earned += shares[row] * payoffs(row, column);
    EXPECT_NEAR(slacks[column], earned - left(0), kClose);
  }
}

void expect_primal_pivot(const SimplexStep& step, const RatioTest& test, const SimplexStep& next) {
  const double gain = step.tableau(0, test.entering + 1);
  const double rise = test.ratios[test.leaving];
  EXPECT_GT(gain, 0);
  EXPECT_THAT(test.ratios, Each(Ge(rise - kClose)));
  EXPECT_NEAR(next.tableau(0, 0), step.tableau(0, 0) + gain * rise, kClose);
}

TEST(SimplexTrace, PivotsThroughFeasibleTableauxToAnEquilibrium) {
  Random random(1);
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Matrix<double> payoffs(1 + random.below(10), 1 + random.below(10));
    const std::size_t kinds = 1 + random.below(12);  // few make a game degenerate
    for (double& payoff : payoffs.values) payoff = static_cast<double>(random.below(kinds)) - 3;
    const SimplexTrace trace = trace_simplex(payoffs);

    for (std::size_t k = 0; k < trace.steps.size(); ++k) {
      const SimplexStep& step = trace.steps[k];
      expect_same_equations(payoffs, step, random);
      EXPECT_THAT(step.row_mix, Each(Ge(0)));
      EXPECT_NEAR(*std::min_element(step.column_payoffs.begin(), step.column_payoffs.end()),
                  step.tableau(0, 0), kClose);
      ASSERT_EQ(step.pivot.has_value(), k + 1 < trace.steps.size());
      if (step.pivot) expect_primal_pivot(step, *step.pivot, trace.steps[k + 1]);
    }
    EXPECT_NEAR(trace.steps.back().tableau(0, 0), trace.value, kClose);
    EXPECT_THAT(trace.steps.back().tableau.row(0).subspan(1), Each(Le(0)));
    EXPECT_NEAR(total(trace.column_mix), 1, kClose);
    EXPECT_THAT(trace.row_payoffs, Each(Le(trace.value + kClose)));
  }
}

TEST(SimplexTrace, GivesThePayoffsToTheRowPlayer) {
  const SimplexTrace trace = trace_simplex(matrix_of(2, {3, -1, -2, 1}));
  EXPECT_NEAR(trace.value, 1.0 / 7, kClose);
  EXPECT_THAT(trace.steps.back().row_mix, Pointwise(DoubleNear(kClose), {3.0 / 7, 4.0 / 7}));
  EXPECT_THAT(trace.column_mix, Pointwise(DoubleNear(kClose), {2.0 / 7, 5.0 / 7}));
  EXPECT_EQ(trace_simplex(matrix_of(2, {1, 5})).value, 5);
}

TEST(SimplexTrace, RefusesStepsThatRoundingSpoils) {
  EXPECT_NEAR(trace_simplex(matrix_of(2, {3, -1, 1e4, -2, 1, 1e4})).value, 1.0 / 7, kClose);
  EXPECT_THROW(trace_simplex(matrix_of(2, {3, -1, 1e15, -2, 1, 1e15})), Error);
}

TEST(SimplexTrace, RefusesWhatIsNoGame) {
  EXPECT_THROW(trace_simplex({}), Error);
  EXPECT_THROW(trace_simplex(matrix_of(1, {0, std::numeric_limits<double>::infinity()})), Error);
}

}  // namespace
}  // namespace arcut
