// The simplex method on a whole matrix game, tableau by tableau. As in textbooks, and unlike in MatrixGame,
// the payoffs go to the row player, whose problem is: maximise v, with p ≥ 0, Σ p = 1, and each column's
// slack s_j = Σ_i p_i A_ij − v ≥ 0.
#pragma once

#include <optional>
#include <vector>

#include "arcut/fields.hpp"
#include "arcut/matrix.hpp"

namespace arcut {

// A row's probability, or a column's slack.
struct SimplexVariable {
  bool is_slack = false;
  int index = 0;

  ARCUT_FIELDS(is_slack, index)
};

struct RatioTest {
  int entering = 0;            // a place in `nonbasic`
  int leaving = 0;             // a place in `basic`
  std::vector<double> ratios;  // how far `entering` can rise before each basic variable is 0; or infinity

  ARCUT_FIELDS(entering, leaving, ratios)
};

struct SimplexStep {
  std::vector<SimplexVariable> basic;
  std::vector<SimplexVariable> nonbasic;
  // A row for v and for each basic variable: a constant, then a coefficient for each nonbasic variable.
  Matrix<double> tableau;
  std::vector<double> row_mix;
  std::vector<double> column_payoffs;  // what `row_mix` earns against each column
  std::optional<RatioTest> pivot;      // none at the optimum

  ARCUT_FIELDS(basic, nonbasic, tableau, row_mix, column_payoffs, pivot)
};

struct SimplexTrace {
  std::vector<SimplexStep> steps;  // the first plays the first row alone, and every one is feasible
  double value = 0;
  std::vector<double> column_mix;
  std::vector<double> row_payoffs;  // what each row earns against `column_mix`

  ARCUT_FIELDS(steps, value, column_mix, row_payoffs)
};

// Throws Error unless there is a payoff, all are finite, and the steps add up to six digits.
SimplexTrace trace_simplex(const Matrix<double>& payoffs);

}  // namespace arcut
