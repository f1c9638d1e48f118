#include "arcut/error.hpp"
#include "oracles.hpp"

namespace arcut::js {
namespace {

using Oracle = OracleBindings<Game, DoubleOracle, OracleRound, GameSolution>;

struct TracedLabelling {
  Labelling labels;
  FlowTrace trace;

  ARCUT_FIELDS(labels, trace)
};

struct TracedSimplex {
  MatrixSolution solution;
  std::vector<Pivot> pivots;

  ARCUT_FIELDS(solution, pivots)
};

Labelling plain_best_labelling(const Game& game) {
  return best_labelling(game);
}

TracedLabelling trace_best_labelling(const Game& game) {
  TracedLabelling traced;
  traced.labels = best_labelling(game, &traced.trace);
  return traced;
}

TracedSimplex solve_matrix_game(const Matrix<double>& payoffs) {
  if (payoffs.values.empty()) throw Error("payoffs must have a row and a column");
  MatrixGame game(payoffs(0, 0));
  for (std::size_t c = 1; c < payoffs.columns; ++c) game.add_column(payoffs.row(0).subspan(c, 1));
  for (std::size_t r = 1; r < payoffs.rows; ++r) game.add_row(payoffs.row(r));
  TracedSimplex traced;
  traced.solution = game.solve(&traced.pivots);
  return traced;
}

}  // namespace

EMSCRIPTEN_BINDINGS(game) {
  bind<potential>("potential game labels");
  bind<payoff>("payoff game prediction truth");
  bind<plain_best_labelling>("bestLabelling game");
  bind<trace_best_labelling>("traceBestLabelling game");
  bind<levels>("levels game");
  bind<adversary_reply>("adversaryReply game predictor");
  bind<predictor_reply>("predictorReply game adversary expectedPotential");
  bind<solve_by_two_cuts>("solveGame game");
  bind<Oracle::solve>("solveByDoubleOracle game options");
  bind<Oracle::trace>("traceDoubleOracle game options");
  bind<Oracle::start_steps>("startDoubleOracle game options traced");
  bind<solve_matrix_game>("solveMatrixGame payoffs");
}

}  // namespace arcut::js
