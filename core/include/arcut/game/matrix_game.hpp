// Zero-sum matrix games by the simplex method. The row player minimises and the column player maximises.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace arcut {

struct MatrixSolution {
  double value = 0;
  std::vector<double> rows;  // probabilities
  std::vector<double> columns;
};

// One exchange in the simplex basis, and the strategies and value that the new basis stands for. Until the
// last pivot of a solve these are not yet optimal, and a weight can be negative.
struct Pivot {
  struct Move {
    bool is_row = false;
    int index = 0;
    bool joins = false;  // joins the support, or leaves it
  };

  Move first;
  Move second;
  MatrixSolution after;
};

class MatrixGame {
 public:
  explicit MatrixGame(double first_payoff);

  // One payoff for each column, or row, so far.
  void add_row(std::span<const double> payoffs);
  void add_column(std::span<const double> payoffs);

  // Starts from the last basis.
  const MatrixSolution& solve(std::vector<Pivot>* trace = nullptr);

  std::size_t rows() const;
  std::size_t columns() const;
  double payoff(std::size_t row, std::size_t column) const;
};

}  // namespace arcut
