#include "arcut/game/simplex_trace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/game/matrix_game.hpp"

namespace arcut {
namespace {

// Of a sum's terms, or in units of the payoffs' range.
constexpr double kRounding = 1e-11;
constexpr double kAccuracy = 1e-6;

double average(std::span<const double> mix, std::span<const double> payoffs) {
  double sum = 0;
  double size = 0;
  for (std::size_t k = 0; k < mix.size(); ++k) {
    sum += mix[k] * payoffs[k];
    size += std::abs(mix[k] * payoffs[k]);
  }
  return std::abs(sum) < kRounding * size ? 0 : sum;
}

// The solver's tolerances are shares of the payoffs' range, which one huge payoff can make too coarse for the
// rest. The steps would then not add up.
bool adds_up(const SimplexTrace& trace, const Matrix<double>& payoffs) {
  double smallest = std::numeric_limits<double>::max();
  for (const double payoff : payoffs.values) {
    if (payoff != 0) smallest = std::min(smallest, std::abs(payoff));
  }
  const auto agrees = [&](double sum, double v) {
    return std::abs(sum - v) <= kAccuracy * std::max(smallest, std::abs(v));
  };
  const auto least = [](const std::vector<double>& values) {
    return *std::min_element(values.begin(), values.end());
  };
  for (const SimplexStep& step : trace.steps) {
    if (least(step.row_mix) < 0 || !agrees(least(step.column_payoffs), step.tableau(0, 0))) return false;
    if (!step.pivot) continue;
    const double rise = step.pivot->ratios[step.pivot->leaving];
    if (step.tableau(0, step.pivot->entering + 1) <= 0 || rise < 0 || std::isinf(rise)) return false;
  }
  return agrees(*std::max_element(trace.row_payoffs.begin(), trace.row_payoffs.end()), trace.value);
}

}  // namespace

// Solves a game, then takes the same pivots again and reads the tableau between them, so that solving pays
// nothing for this trace. MatrixGame's maximiser has the columns, so it gets the payoffs transposed.
class SimplexReplay {
 public:
  explicit SimplexReplay(const Matrix<double>& payoffs)
      : payoffs_(payoffs), order_(best_reply_first(payoffs)), game_(payoffs(0, order_[0])) {
    for (std::size_t row = 1; row < payoffs.rows; ++row)
      game_.add_column(payoffs.row(row).subspan(order_[0], 1));
    for (const std::size_t column : std::span(order_).subspan(1)) game_.add_row(column_of(column));
  }

  SimplexTrace trace() {
    std::vector<Pivot> pivots;
    const MatrixSolution solution = game_.solve(&pivots);
    SimplexTrace trace{.value = without_rounding(solution.value),
                       .column_mix = std::vector<double>(payoffs_.columns)};
    for (std::size_t k = 0; k < order_.size(); ++k) trace.column_mix[order_[k]] = solution.rows[k];
    for (std::size_t row = 0; row < payoffs_.rows; ++row) {
      trace.row_payoffs.push_back(average(trace.column_mix, payoffs_.row(row)));
    }

    game_.restart();
    game_.extend();
    for (const Pivot& pivot : pivots) {
      const std::size_t column = place_of(pivot.first, game_.nonbasic_);
      const std::size_t row = place_of(pivot.second, game_.basic_);
      SimplexStep& step = trace.steps.emplace_back(read_step());
      step.pivot = ratio_test(step.tableau, row, column);
      game_.pivot(row, column, nullptr);
    }
    trace.steps.push_back(read_step());
    return trace;
  }

 private:
  using Variables = std::vector<MatrixGame::Variable>;

  // MatrixGame starts from the first move of each player. From a best reply it needs no dual pivots.
  static std::vector<std::size_t> best_reply_first(const Matrix<double>& payoffs) {
    const auto first_row = payoffs.row(0);
    std::vector<std::size_t> order = indices_below(payoffs.columns);
    const auto best =
        order.begin() + (std::min_element(first_row.begin(), first_row.end()) - first_row.begin());
    std::rotate(order.begin(), best, best + 1);
    return order;
  }

  static std::size_t place_of(const Pivot::Move& move, const Variables& variables) {
    const MatrixGame::Variable wanted{move.is_row, static_cast<std::size_t>(move.index)};
    return std::find(variables.begin() + 1, variables.end(), wanted) - variables.begin();
  }

  static RatioTest ratio_test(const Matrix<double>& tableau, std::size_t row, std::size_t column) {
    RatioTest test{.entering = static_cast<int>(column) - 1, .leaving = static_cast<int>(row) - 1};
    for (std::size_t r = 1; r < tableau.rows; ++r) {
      const double fall = -tableau(r, column);
      test.ratios.push_back(fall > 0 ? tableau(r, 0) / fall : std::numeric_limits<double>::infinity());
    }
    return test;
  }

  double without_rounding(double payoff) const {
    return std::abs(payoff) < kRounding * game_.unit_ ? 0 : payoff;
  }

  std::vector<double> column_of(std::size_t column) const {
    std::vector<double> payoffs(payoffs_.rows);
    for (std::size_t row = 0; row < payoffs_.rows; ++row) payoffs[row] = payoffs_(row, column);
    return payoffs;
  }

  std::vector<SimplexVariable> named(const Variables& variables) const {
    std::vector<SimplexVariable> result;
    for (const auto& [is_slack, index] : std::span(variables).subspan(1)) {
      result.push_back({is_slack, static_cast<int>(is_slack ? order_[index] : index)});
    }
    return result;
  }

  // MatrixGame measures v and the slacks in units of the payoffs' range, and v from the first payoff.
  Matrix<double> unscaled_tableau() const {
    Matrix<double> tableau(game_.basic_.size(), game_.nonbasic_.size());
    for (std::size_t r = 0; r < tableau.rows; ++r) {
      const double row_unit = r == 0 || game_.basic_[r].is_slack ? game_.unit_ : 1;
      for (std::size_t c = 0; c < tableau.columns; ++c) {
        const double column_unit = game_.nonbasic_[c].is_slack ? game_.unit_ : 1;
        const double entry = game_.tableau_[r][c];
        tableau(r, c) = std::abs(entry) < kRounding ? 0 : entry * row_unit / column_unit;
      }
    }
    tableau(0, 0) = without_rounding(tableau(0, 0) + game_.offset_);
    return tableau;
  }

  SimplexStep read_step() const {
    SimplexStep step{named(game_.basic_), named(game_.nonbasic_), unscaled_tableau(),
                     std::vector<double>(payoffs_.rows)};
    for (std::size_t k = 0; k < step.basic.size(); ++k) {
      if (!step.basic[k].is_slack) step.row_mix[step.basic[k].index] = step.tableau(k + 1, 0);
    }
    for (std::size_t column = 0; column < payoffs_.columns; ++column) {
      step.column_payoffs.push_back(average(step.row_mix, column_of(column)));
    }
    return step;
  }

  const Matrix<double>& payoffs_;
  std::vector<std::size_t> order_;  // the column that each row of `game_` stands for
  MatrixGame game_;
};

SimplexTrace trace_simplex(const Matrix<double>& payoffs) {
  if (payoffs.values.empty()) throw Error("a matrix game needs a row and a column");
  SimplexTrace trace = SimplexReplay(payoffs).trace();
  if (!adds_up(trace, payoffs)) throw Error("the payoffs differ too widely in size for accurate steps");
  return trace;
}

}  // namespace arcut
