#include "arcut/error.hpp"
#include "arcut/synthetic/lesson_data.hpp"
#include "oracles.hpp"

namespace arcut::js {
namespace {

using Oracle = OracleBindings<Game, DoubleOracle, OracleRound, GameSolution>;

val trace_best_labelling(const Game& game) {
  FlowTrace trace;
  const Labelling labels = best_labelling(game, &trace);
  return object({{"labels", labels}, {"trace", trace}});
}

val solve_matrix_game(const Matrix<double>& payoffs) {
  if (payoffs.values.empty()) throw Error("payoffs must have a row and a column");
  MatrixGame game(payoffs(0, 0));
  for (std::size_t c = 1; c < payoffs.columns; ++c) game.add_column(payoffs.row(0).subspan(c, 1));
  for (std::size_t r = 1; r < payoffs.rows; ++r) game.add_row(payoffs.row(r));
  std::vector<Pivot> pivots;
  const MatrixSolution solution = game.solve(&pivots);
  return object({{"solution", solution}, {"pivots", pivots}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(game) {
  bind<potential>("potential game labels");
  bind<payoff>("payoff game prediction truth");
  bind("bestLabelling game", [](const Game& game) { return best_labelling(game); });
  bind<trace_best_labelling>("traceBestLabelling game");
  bind<levels>("levels game");
  bind<adversary_reply>("adversaryReply game predictor");
  bind<predictor_reply>("predictorReply game adversary expectedPotential");
  bind<solve_by_two_cuts>("solveGame game");
  bind<Oracle::solve>("solveByDoubleOracle game options");
  bind<Oracle::trace>("traceDoubleOracle game options");
  bind<Oracle::start_steps>("startDoubleOracle game options traced");
  bind<solve_matrix_game>("solveMatrixGame payoffs");
  bind<generate_grid_game>("gridGame columns rows seed");  // for the lessons
}

}  // namespace arcut::js
