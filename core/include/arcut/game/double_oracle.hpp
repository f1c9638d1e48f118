// Double oracle (McMahan, Gordon and Blum, ICML 2003), as the ARC paper uses it: each player keeps a few
// labellings and adds the best reply to the other's mix until the bounds meet.
#pragma once

#include <memory>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/game/matrix_game.hpp"

namespace arcut {

struct DoubleOracleOptions {
  int max_rounds = 500;
  double tolerance = 1e-9;  // on upper − lower

  void validate() const;  // throws Error for a value out of range

  ARCUT_FIELDS(max_rounds, tolerance)
};

struct OracleRound {
  // The restricted game that this round solved: predictions are rows, the adversary's cuts are columns.
  std::vector<Labelling> rows;
  std::vector<Labelling> columns;
  std::vector<std::vector<double>> payoffs;
  std::vector<Pivot> pivots;
  MatrixSolution mix;
  std::vector<double> predictor;
  std::vector<double> adversary;

  FlowTrace flow;  // the max-flow finding the adversary's reply, continuing from the round before
  Reply adversary_reply;
  Reply predictor_reply;
  double lower = 0;  // the best bounds so far
  double upper = 0;

  ARCUT_FIELDS(rows, columns, payoffs, pivots, mix, predictor, adversary, flow, adversary_reply,
               predictor_reply, lower, upper)
};

// The same rounds serve two classes, as DoubleOracle, and many, as PottsDoubleOracle.
template <class AnyGame, class Round, class Solution>
class BasicDoubleOracle {
 public:
  // Throws Error for an invalid game or invalid options.
  explicit BasicDoubleOracle(AnyGame game, DoubleOracleOptions options = {});

  // Plays one round, unless done. A round costs one matrix game and one best labelling.
  void step(Round* trace = nullptr);
  bool done() const;  // whether the bounds have met, or the rounds have run out

  // After at least one round: the strategies that gave the best bounds.
  Solution solution() const;

 private:
  struct State;
  std::unique_ptr<State, void (*)(State*)> state_{nullptr, nullptr};
};

using DoubleOracle = BasicDoubleOracle<Game, OracleRound, GameSolution>;

// Plays rounds until done. This is for study: solve_by_two_cuts is exact, and much faster.
GameSolution solve_by_double_oracle(const Game& game, DoubleOracleOptions options = {},
                                    std::vector<OracleRound>* trace = nullptr);

}  // namespace arcut
