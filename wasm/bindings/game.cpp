#include "arcut/error.hpp"
#include "arcut/game/double_oracle.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

struct TracedLabelling {
  Labelling labels;
  FlowTrace trace;

  ARCUT_FIELDS(labels, trace)
};

struct TracedOracle {
  GameSolution solution;
  std::vector<OracleRound> rounds;

  ARCUT_FIELDS(solution, rounds)
};

struct TracedSimplex {
  MatrixSolution solution;
  std::vector<Pivot> pivots;

  ARCUT_FIELDS(solution, pivots)
};

class OracleJob : public Job {
 public:
  OracleJob(Game game, DoubleOracleOptions options, bool traced)
      : oracle_(std::move(game), options), traced_(traced) {}

  val step() override {
    OracleRound round;
    oracle_.step(traced_ ? &round : nullptr);
    return traced_ ? to_js(round) : result();
  }
  bool done() const override { return oracle_.done(); }
  val result() const override { return to_js(oracle_.solution()); }

 private:
  DoubleOracle oracle_;
  bool traced_;
};

int start_double_oracle(Game game, DoubleOracleOptions options, bool traced) {
  return start(std::make_unique<OracleJob>(std::move(game), options, traced));
}

GameSolution double_oracle(const Game& game, DoubleOracleOptions options) {
  return solve_by_double_oracle(game, options);
}

TracedOracle trace_double_oracle(const Game& game, DoubleOracleOptions options) {
  TracedOracle traced;
  traced.solution = solve_by_double_oracle(game, options, &traced.rounds);
  return traced;
}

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
  bind<double_oracle>("solveByDoubleOracle game options");
  bind<trace_double_oracle>("traceDoubleOracle game options");
  bind<start_double_oracle>("startDoubleOracle game options traced");
  bind<solve_matrix_game>("solveMatrixGame payoffs");
}

}  // namespace arcut::js
