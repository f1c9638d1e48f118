// The games as linear programs, for COIN-OR's CLP.
#include <ClpSimplex.hpp>
#include <algorithm>
#include <numeric>

#include "games.hpp"

namespace arcut::bench {
namespace {

// Maximises over columns that are 0 or more.
class Program {
 public:
  int add_column(double gain, double upper = COIN_DBL_MAX) {
    costs_.push_back(-gain);
    upper_.push_back(upper);
    return static_cast<int>(costs_.size()) - 1;
  }

  void add_row(const std::vector<int>& columns, const std::vector<double>& entries, double least,
               double most) {
    columns_.insert(columns_.end(), columns.begin(), columns.end());
    entries_.insert(entries_.end(), entries.begin(), entries.end());
    starts_.push_back(static_cast<CoinBigIndex>(entries_.size()));
    least_.push_back(least);
    most_.push_back(most);
  }

  // Without `presolve`, by the plain dual simplex method.
  double maximum(bool presolve) const {
    const CoinPackedMatrix matrix(false, static_cast<int>(costs_.size()), static_cast<int>(least_.size()),
                                  starts_.back(), entries_.data(), columns_.data(), starts_.data(), nullptr);
    ClpSimplex simplex;
    simplex.setLogLevel(0);
    simplex.loadProblem(matrix, nullptr, upper_.data(), costs_.data(), least_.data(), most_.data());
    presolve ? simplex.initialSolve() : simplex.dual();
    return -simplex.objectiveValue();
  }

 private:
  std::vector<double> costs_;
  std::vector<double> upper_;
  std::vector<int> columns_;
  std::vector<double> entries_;
  std::vector<CoinBigIndex> starts_{0};
  std::vector<double> least_;
  std::vector<double> most_;
};

// max Σ u_i q_i + Σ min(q_i, 1 − q_i) − Σ w_ij |q_i − q_j|, with one constraint an edge: q_i is the sum of
// two halves in [0, ½], and q_i − q_j the difference of two non-negative parts.
template <bool Presolve>
double game_value(const Game& game) {
  Program program;
  for (const double unary : game.unary) {
    program.add_column(unary + 1, 0.5);
    program.add_column(unary - 1, 0.5);
  }
  std::vector<int> columns;
  const std::vector<double> entries{1, 1, -1, -1, -1, 1};
  for (const auto& [a, b, weight] : game.edges) {
    columns = {2 * a, 2 * a + 1, 2 * b, 2 * b + 1, program.add_column(-weight), program.add_column(-weight)};
    program.add_row(columns, entries, 0, 0);
  }
  return program.maximum(Presolve);
}

// max Σ [u_i · q_i + 1 − max_a q_i(a)] − Σ w_ij Σ_a max(q_i(a) − q_j(a), 0), over distributions q_i.
template <bool Presolve>
double relaxed_value(const PottsGame& game) {
  const auto classes = static_cast<int>(game.classes());
  Program program;
  for (const double unary : game.unary.values) program.add_column(unary, 1);
  std::vector<int> own(classes);
  for (int node = 0; node < static_cast<int>(game.nodes()); ++node) {
    std::iota(own.begin(), own.end(), node * classes);
    program.add_row(own, std::vector<double>(classes, 1), 1, 1);
    const int largest = program.add_column(-1);
    for (const int column : own) program.add_row({column, largest}, {1, -1}, -COIN_DBL_MAX, 0);
  }
  for (const auto& [a, b, weight] : game.edges) {
    for (int label = 0; label < classes; ++label) {
      const int gap = program.add_column(-weight);
      program.add_row({a * classes + label, b * classes + label, gap}, {1, -1, -1}, -COIN_DBL_MAX, 0);
    }
  }
  return program.maximum(Presolve) + static_cast<double>(game.nodes());
}

// max v, where the columns' probabilities sum to 1 (row 0) and earn at least v (column 0) against each row.
template <bool Dual>
double growing_values(const GrowingGame& game) {
  std::vector<int> indices(game.payoffs.size() + game.payoffs.front().size() + 1);
  std::iota(indices.begin(), indices.end(), 0);
  ClpSimplex program;
  program.setLogLevel(0);
  program.scaling(0);
  program.addColumn(0, nullptr, nullptr, -COIN_DBL_MAX, COIN_DBL_MAX, -1);
  program.addRow(0, nullptr, nullptr, 1, 1);
  GrowingGame::Size size;
  std::vector<double> entries;
  double sum = 0;
  for (const auto& [rows, columns] : game.sizes) {
    for (; size.rows < rows; ++size.rows) {
      entries = {-1};
      std::copy_n(game.payoffs[size.rows].begin(), size.columns, std::back_inserter(entries));
      program.addRow(static_cast<int>(entries.size()), indices.data(), entries.data(), 0);
    }
    for (; size.columns < columns; ++size.columns) {
      entries = {1};
      for (std::size_t row = 0; row < rows; ++row) entries.push_back(game.payoffs[row][size.columns]);
      program.addColumn(static_cast<int>(entries.size()), indices.data(), entries.data());
    }
    Dual ? program.dual() : program.primal();
    sum -= program.objectiveValue();
  }
  return sum;
}

const bool kOffered = offer({
    {"game clp", [](const Arguments& arguments) { return game_job(arguments, game_value<true>); }},
    {"game clp-dual", [](const Arguments& arguments) { return game_job(arguments, game_value<false>); }},
    {"relaxation clp",
     [](const Arguments& arguments) { return relaxation_job(arguments, relaxed_value<true>); }},
    {"relaxation clp-dual",
     [](const Arguments& arguments) { return relaxation_job(arguments, relaxed_value<false>); }},
    {"matrix clp-primal",
     [](const Arguments& arguments) { return matrix_job(arguments, growing_values<false>); }},
    {"matrix clp-dual",
     [](const Arguments& arguments) { return matrix_job(arguments, growing_values<true>); }},
});

}  // namespace
}  // namespace arcut::bench
