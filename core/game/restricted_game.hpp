// The parts of a round of double oracle.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "arcut/game/matrix_game.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "game/unchecked.hpp"

namespace arcut {

// The matrix game among the labellings that double oracle has met: predictions are rows, and the adversary's
// labellings are columns. The game must outlive it.
template <class WholeGame, class Labels>
class RestrictedGame {
 public:
  RestrictedGame(const WholeGame& game, const Labels& first)
      : game_(game),
        rows_{first},
        columns_{first},
        potentials_{unchecked::potential(game, first)},
        matrix_(potentials_[0]) {}

  // Returns whether either is new.
  bool add(const Labels& prediction, const Labels& truth) {
    const bool new_row = std::find(rows_.begin(), rows_.end(), prediction) == rows_.end();
    const bool new_column = std::find(columns_.begin(), columns_.end(), truth) == columns_.end();
    if (new_row) add_row(prediction);
    if (new_column) add_column(truth);
    return new_row || new_column;
  }

  const MatrixSolution& solve(std::vector<Pivot>* trace) { return matrix_.solve(trace); }
  const std::vector<Labels>& rows() const { return rows_; }
  const std::vector<Labels>& columns() const { return columns_; }

  double expected_potential(const MatrixSolution& mix) const {
    return std::inner_product(potentials_.begin(), potentials_.end(), mix.columns.begin(), 0.0);
  }

  // The labellings that the adversary mixes.
  template <class Played>
  std::vector<Played> plays(const MatrixSolution& mix) const {
    std::vector<Played> played;
    for (std::size_t k = 0; k < columns_.size(); ++k) {
      if (mix.columns[k] > 0) played.push_back({columns_[k], mix.columns[k]});
    }
    return played;
  }

  template <class Round>
  void describe(Round& round) const {
    round.rows = rows_;
    round.columns = columns_;
    round.payoffs = matrix_.payoffs();
  }

 private:
  void add_row(const Labels& prediction) {
    std::vector<double> payoffs = potentials_;
    for (std::size_t k = 0; k < columns_.size(); ++k)
      payoffs[k] += error_cost(game_, prediction, columns_[k]);
    matrix_.add_row(payoffs);
    rows_.push_back(prediction);
  }

  void add_column(const Labels& truth) {
    potentials_.push_back(unchecked::potential(game_, truth));
    std::vector<double> payoffs(rows_.size(), potentials_.back());
    for (std::size_t k = 0; k < rows_.size(); ++k) payoffs[k] += error_cost(game_, rows_[k], truth);
    matrix_.add_column(payoffs);
    columns_.push_back(truth);
  }

  const WholeGame& game_;
  std::vector<Labels> rows_;
  std::vector<Labels> columns_;
  std::vector<double> potentials_;  // Ψ of each column
  MatrixGame matrix_;
};

// Among many classes: each node's distribution under a mix of labellings.
Matrix<double> marginals(const std::vector<ClassLabelling>& labellings, const std::vector<double>& mix,
                         std::size_t classes);

// The predictor's best reply. At a known node the likeliest class is the known one, and no error.
PottsReply likeliest_classes(const Matrix<double>& adversary, double expected_potential);

// Sets the unary terms of a copy of the game so that its Ψ is the payoff against this predictor.
void add_expected_errors(const PottsGame& game, const Matrix<double>& predictor, PottsGame& augmented);

}  // namespace arcut
