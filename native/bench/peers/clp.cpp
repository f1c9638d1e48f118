#include "peers/clp.hpp"

#include <ClpSimplex.hpp>
#include <algorithm>
#include <numeric>

namespace arcut::bench {

// max Σ u_i q_i + Σ min(q_i, 1 − q_i) − Σ w_ij |q_i − q_j|, with one constraint an edge: q_i is the sum of
// two halves in [0, ½], and q_i − q_j the difference of two non-negative parts.
double clp_game_value(const Game& game, bool presolve) {
  std::vector<double> costs;
  for (const double unary : game.unary) costs.insert(costs.end(), {-unary - 1, -unary + 1});
  std::vector<double> upper(costs.size(), 0.5);
  std::vector<int> columns;
  std::vector<double> entries;
  std::vector<CoinBigIndex> starts{0};
  for (const auto& [a, b, weight] : game.edges) {
    const auto part = static_cast<int>(costs.size());
    costs.insert(costs.end(), {weight, weight});
    columns.insert(columns.end(), {2 * a, 2 * a + 1, 2 * b, 2 * b + 1, part, part + 1});
    entries.insert(entries.end(), {1, 1, -1, -1, -1, 1});
    starts.push_back(static_cast<CoinBigIndex>(entries.size()));
  }
  upper.resize(costs.size(), COIN_DBL_MAX);
  const std::vector<double> zeros(game.edges.size());
  const CoinPackedMatrix matrix(false, static_cast<int>(costs.size()), static_cast<int>(zeros.size()),
                                starts.back(), entries.data(), columns.data(), starts.data(), nullptr);
  ClpSimplex program;
  program.setLogLevel(0);
  program.loadProblem(matrix, nullptr, upper.data(), costs.data(), zeros.data(), zeros.data());
  presolve ? program.initialSolve() : program.dual();
  return -program.objectiveValue();
}

// max v, where the columns' probabilities sum to 1 (row 0) and earn at least v (column 0) against each row.
double clp_growing_values(const GrowingGame& game, bool dual) {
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
    dual ? program.dual() : program.primal();
    sum -= program.objectiveValue();
  }
  return sum;
}

}  // namespace arcut::bench
