// The column player's problem is: maximise v with every s_i ≥ 0, y ≥ 0 and Σ y = 1. The row player's
// strategy is its dual. A new row leaves the basis dual feasible and a new column leaves it primal feasible,
// so a few dual and then primal pivots restore the optimum. Pricing is by steepest edge, the ratio test is
// Harris's (1973), and Bland's rule (1977) guards against cycling.
#include "arcut/game/matrix_game.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"

namespace arcut {
namespace {

// In units of the payoffs' range.
constexpr double kFeasible = 1e-12;
constexpr double kSmallestPivot = 1e-9;
constexpr double kAccurate = 1e-10;

void add_multiple(std::vector<double>& target, const std::vector<double>& source, double factor) {
  for (std::size_t i = 0; i < target.size(); ++i) target[i] += factor * source[i];
}

void make_distribution(std::vector<double>& weights) {
  for (double& weight : weights) weight = weight > kFeasible ? weight : 0;
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
}

}  // namespace

MatrixGame::MatrixGame(double first_payoff) : payoffs_{{first_payoff}}, offset_(first_payoff) {
  note_range(payoffs_.front(), 1);
}

void MatrixGame::add_row(std::span<const double> payoffs) {
  note_range(payoffs, columns());
  payoffs_.emplace_back(payoffs.begin(), payoffs.end());
}

void MatrixGame::add_column(std::span<const double> payoffs) {
  note_range(payoffs, rows());
  for (std::size_t row = 0; row < rows(); ++row) payoffs_[row].push_back(payoffs[row]);
}

void MatrixGame::note_range(std::span<const double> payoffs, std::size_t expected) {
  if (payoffs.size() != expected) throw Error("the payoffs do not form a matrix");
  for (const double payoff : payoffs) {
    if (!std::isfinite(payoff - offset_)) throw Error("a payoff must be a finite number");
    range_ = std::max(range_, std::abs(payoff - offset_));
  }
}

const MatrixSolution& MatrixGame::solve(std::vector<Pivot>* trace) {
  // The tolerances hold only while the scaled payoffs stay near 1.
  const bool warm = !tableau_.empty() && range_ <= 64 * unit_;
  if (!warm) restart();
  optimise(trace);
  if (warm && !(exploitability() <= kAccurate * range_)) {  // rounding has built up
    restart();
    optimise(trace);
  }
  return solution_;
}

// The basis of the first row against the first column: v = A_00 − s_0 and y_0 = 1.
void MatrixGame::restart() {
  unit_ = std::max(range_, std::numeric_limits<double>::min());
  tableau_ = {{0, -1}, {1, 0}};
  basic_ = {{}, {false, 0}};
  nonbasic_ = {{}, {true, 0}};
}

void MatrixGame::append_row() {
  const std::size_t row = basic_.size() - 1;
  std::vector<double> slack(nonbasic_.size());
  add_multiple(slack, tableau_[0], -1);
  for (std::size_t r = 1; r < basic_.size(); ++r) {
    if (!basic_[r].is_slack) add_multiple(slack, tableau_[r], scaled(row, basic_[r].index));
  }
  for (std::size_t c = 1; c < nonbasic_.size(); ++c) {
    if (!nonbasic_[c].is_slack) slack[c] += scaled(row, nonbasic_[c].index);
  }
  tableau_.push_back(std::move(slack));
  basic_.push_back({true, row});
}

void MatrixGame::append_column() {
  const std::size_t column = nonbasic_.size() - 1;
  std::vector<double> taken(nonbasic_.size());  // from Σ y and from each tight row, by a unit of the new y
  taken[0] = 1;
  for (std::size_t c = 1; c < nonbasic_.size(); ++c) {
    if (nonbasic_[c].is_slack) taken[c] = scaled(nonbasic_[c].index, column);
  }
  for (std::size_t r = 0; r < basic_.size(); ++r) {
    const double own = basic_[r].is_slack ? scaled(basic_[r].index, column) : 0;
    tableau_[r].push_back(own - std::inner_product(taken.begin(), taken.end(), tableau_[r].begin(), 0.0));
  }
  nonbasic_.push_back({false, column});
}

// Brings into the tableau the rows and columns that it lacks.
void MatrixGame::extend() {
  while (basic_.size() <= rows()) append_row();
  while (nonbasic_.size() <= columns()) append_column();
}

void MatrixGame::optimise(std::vector<Pivot>* trace) {
  extend();

  // The dual pivots leave out the columns that would pay, which keeps the rest dual feasible.
  std::vector<bool> paying(nonbasic_.size());
  for (std::size_t c = 1; c < paying.size(); ++c) paying[c] = tableau_[0][c] > 4 * kFeasible;
  const std::vector<bool> none(basic_.size());

  // Steepest edges are quick but can cycle on a degenerate game; Bland's rule cannot.
  const std::size_t patience = 20 + 4 * (rows() + columns());
  const std::size_t limit = 200 * patience;
  for (std::size_t count = 0; count < limit; ++count) {
    if (!improve</*kDual=*/true>(paying, count > patience, trace)) break;
  }
  for (std::size_t count = 0; count < limit; ++count) {
    if (!improve</*kDual=*/false>(none, count > patience, trace)) break;
  }

  solution_ = read_basis();
  make_distribution(solution_.rows);
  make_distribution(solution_.columns);
}

// The primal simplex pivots on the tableau as it is. The dual simplex does the same on its negated transpose.
template <bool kDual>
double MatrixGame::entry(std::size_t limit, std::size_t move) const {
  return kDual ? -tableau_[move][limit] : tableau_[limit][move];
}

// The variable to raise, or 0 at the optimum.
template <bool kDual>
std::size_t MatrixGame::choose_move(bool blands_rule) const {
  const std::vector<Variable>& moves = kDual ? basic_ : nonbasic_;
  const std::size_t limits = (kDual ? nonbasic_ : basic_).size();
  std::size_t best = 0;
  double steepest = 0;
  for (std::size_t move = 1; move < moves.size(); ++move) {
    const double gain = entry<kDual>(0, move);
    if (gain <= 8 * kFeasible) continue;
    double length = 1;
    for (std::size_t limit = 1; limit < limits; ++limit) {
      const double rate = entry<kDual>(limit, move);
      length += rate * rate;
    }
    if (best == 0 || (blands_rule ? moves[move] < moves[best] : gain * gain > steepest * length)) {
      best = move;
      steepest = gain * gain / length;
    }
  }
  return best;
}

template <bool kDual>
bool MatrixGame::improve(const std::vector<bool>& barred, bool blands_rule, std::vector<Pivot>* trace) {
  const std::size_t move = choose_move<kDual>(blands_rule);
  if (move == 0) return false;

  // Harris's test: among the limits that bind within the tolerance, take the largest pivot.
  const std::vector<Variable>& limits = kDual ? nonbasic_ : basic_;
  const auto rate = [&](std::size_t limit) { return barred[limit] ? 0 : -entry<kDual>(limit, move); };
  const auto room = [&](std::size_t limit) { return std::max(entry<kDual>(limit, 0), 0.0); };
  double longest = std::numeric_limits<double>::infinity();
  for (std::size_t limit = 1; limit < limits.size(); ++limit) {
    if (rate(limit) > kSmallestPivot) longest = std::min(longest, (room(limit) + kFeasible) / rate(limit));
  }
  std::size_t binding = 0;
  for (std::size_t limit = 1; limit < limits.size(); ++limit) {
    if (rate(limit) <= kSmallestPivot || room(limit) / rate(limit) > longest) continue;
    if (binding == 0 || (blands_rule ? limits[limit] < limits[binding] : rate(limit) > rate(binding)))
      binding = limit;
  }
  if (binding == 0) return false;  // a game is never unbounded: the gain was rounding
  pivot(kDual ? move : binding, kDual ? binding : move, trace);
  return true;
}

void MatrixGame::pivot(std::size_t row, std::size_t column, std::vector<Pivot>* trace) {
  std::vector<double>& solved = tableau_[row];
  const double inverse = 1 / solved[column];
  for (double& entry : solved) entry *= -inverse;
  solved[column] = inverse;
  for (std::vector<double>& other : tableau_) {
    const double factor = other[column];
    if (&other == &solved || factor == 0) continue;
    other[column] = 0;
    add_multiple(other, solved, factor);
  }
  std::swap(basic_[row], nonbasic_[column]);
  if (trace == nullptr) return;
  const auto describe = [](const Variable& variable, bool now_basic) {
    return Pivot::Move{variable.is_slack, static_cast<int>(variable.index), now_basic != variable.is_slack};
  };
  trace->push_back({describe(basic_[row], true), describe(nonbasic_[column], false), read_basis()});
}

MatrixSolution MatrixGame::read_basis() const {
  MatrixSolution basis{offset_ + unit_ * tableau_[0][0], std::vector<double>(rows()),
                       std::vector<double>(columns())};
  for (std::size_t r = 1; r < basic_.size(); ++r) {
    if (!basic_[r].is_slack) basis.columns[basic_[r].index] = tableau_[r][0];
  }
  for (std::size_t c = 1; c < nonbasic_.size(); ++c) {
    if (nonbasic_[c].is_slack) basis.rows[nonbasic_[c].index] = -tableau_[0][c];
  }
  return basis;
}

// How far apart the two best replies are, on the payoffs themselves. It is 0 at an equilibrium.
double MatrixGame::exploitability() const {
  std::vector<double> against_rows(columns());
  double best_row = std::numeric_limits<double>::infinity();
  for (std::size_t row = 0; row < rows(); ++row) {
    double against_columns = 0;
    for (std::size_t column = 0; column < columns(); ++column) {
      const double payoff = payoffs_[row][column] - offset_;
      against_columns += solution_.columns[column] * payoff;
      against_rows[column] += solution_.rows[row] * payoff;
    }
    best_row = std::min(best_row, against_columns);
  }
  return *std::max_element(against_rows.begin(), against_rows.end()) - best_row;
}

MatrixSolution solve_matrix_game(const std::vector<std::vector<double>>& payoffs) {
  if (payoffs.empty() || payoffs.front().empty()) throw Error("a matrix game needs a row and a column");
  MatrixGame game(payoffs[0][0]);
  for (std::size_t column = 1; column < payoffs[0].size(); ++column)
    game.add_column({&payoffs[0][column], 1});
  for (std::size_t row = 1; row < payoffs.size(); ++row) game.add_row(payoffs[row]);
  return game.solve();
}

}  // namespace arcut
