// Zero-sum matrix games by the simplex method. The row player minimises and the column player maximises.
#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <vector>

#include "arcut/fields.hpp"

namespace arcut {

struct MatrixSolution {
  double value = 0;
  std::vector<double> rows;  // probabilities
  std::vector<double> columns;

  ARCUT_FIELDS(value, rows, columns)
};

// One exchange in the simplex basis, and the strategies and value that the new basis stands for. Until the
// last pivot of a solve these are not yet optimal, and a weight can be negative.
struct Pivot {
  struct Move {
    bool is_row = false;
    int index = 0;
    bool joins = false;  // joins the support, or leaves it

    ARCUT_FIELDS(is_row, index, joins)
  };

  Move first;
  Move second;
  MatrixSolution after;

  ARCUT_FIELDS(first, second, after)
};

class MatrixGame {
 public:
  explicit MatrixGame(double first_payoff);  // starts with one row and one column

  void add_row(std::span<const double> payoffs);     // takes one payoff for each column so far
  void add_column(std::span<const double> payoffs);  // takes one payoff for each row so far

  // Finds both players' best mixes, starting from the last basis. A pivot costs rows × columns.
  const MatrixSolution& solve(std::vector<Pivot>* trace = nullptr);

  std::size_t rows() const { return payoffs_.size(); }                          // the minimiser's moves
  std::size_t columns() const { return payoffs_.front().size(); }               // the maximiser's moves
  const std::vector<std::vector<double>>& payoffs() const { return payoffs_; }  // row by row

 private:
  friend class SimplexReplay;

  // A column's probability y_j, or a row's slack s_i = Σ_j A_ij y_j − v.
  struct Variable {
    bool is_slack = false;
    std::size_t index = 0;

    auto operator<=>(const Variable&) const = default;
  };

  double scaled(std::size_t row, std::size_t column) const {
    return (payoffs_[row][column] - offset_) / unit_;
  }
  void note_range(std::span<const double> payoffs, std::size_t expected);
  void restart();
  void append_row();
  void append_column();
  void extend();
  void optimise(std::vector<Pivot>* trace);
  template <bool kDual>
  double entry(std::size_t limit, std::size_t move) const;
  template <bool kDual>
  std::size_t choose_move(bool blands_rule) const;
  template <bool kDual>
  bool improve(const std::vector<bool>& barred, bool blands_rule, std::vector<Pivot>* trace);
  void pivot(std::size_t row, std::size_t column, std::vector<Pivot>* trace);
  MatrixSolution read_basis() const;
  double exploitability() const;

  std::vector<std::vector<double>> payoffs_;
  double offset_;
  double range_ = 0;  // of the payoffs around the offset
  double unit_ = 0;   // the range when the tableau was started

  // Each basic variable as a sum of the others. Row 0 is the value v; column 0 is the constant.
  std::vector<std::vector<double>> tableau_;
  std::vector<Variable> basic_;
  std::vector<Variable> nonbasic_;
  MatrixSolution solution_;
};

// Solves a whole matrix at once.
MatrixSolution solve_matrix_game(const std::vector<std::vector<double>>& payoffs);

}  // namespace arcut
