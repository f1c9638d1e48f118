// Bounds on the value of a Potts game, and strategies that earn them. The value itself is NP-hard, so the
// upper bound comes from a relaxation to one distribution a node, and the lower from labellings that the
// adversary can really play. docs/classes.md has the formulas.
#pragma once

#include <optional>
#include <vector>

#include "arcut/game/double_oracle.hpp"
#include "arcut/game/potts.hpp"

namespace arcut {

struct RelaxationOptions {
  int max_rounds = 20'000;
  std::optional<double> tolerance;  // on upper − lower; auto is 1e-9, or past 100 nodes 1e-4 a node

  ARCUT_FIELDS(max_rounds, tolerance)
};

struct PottsPlay {
  ClassLabelling labels;
  double probability = 0;

  ARCUT_FIELDS(labels, probability)
};

struct PottsSolution {
  double lower = 0;
  double upper = 0;
  bool converged = false;      // the bounds met. On a graph with cycles they need not, however long it runs
  bool out_of_rounds = false;  // the solver met its limit, so more rounds might narrow them
  Matrix<double> predictor;    // P(prediction_i = a); it pays at most `upper` against any labelling
  Matrix<double> adversary;    // P(truth_i = a) of a mix that earns at least `lower`
  std::vector<PottsPlay> adversary_plays;  // that mix, from double oracle and for two classes
  ClassLabelling prediction;               // best_labelling
  int rounds = 0;

  ARCUT_FIELDS(lower, upper, converged, out_of_rounds, predictor, adversary, adversary_plays, prediction,
               rounds)
};

// The relaxed game in short steps. Nodes and edges together, times classes, may reach kMaxRelaxedCells.
class RelaxedSolver {
 public:
  RelaxedSolver();

  // A game of the same size as the last starts from its solution. The game must outlast the solving.
  void start(const PottsGame& game, RelaxationOptions options = {});

  // Plays a few rounds, unless done. A round costs (nodes + edges) × classes.
  void step();
  bool done() const;  // whether the relaxed game is solved, or the rounds have run out

  // After at least one step.
  PottsSolution solution() const;

 private:
  struct State;
  Hidden<State> state_;
};

// The bounds meet on trees. Two classes are solved exactly, by two cuts.
PottsSolution solve_by_relaxation(const PottsGame& game, RelaxationOptions options = {});

// No labelling has a greater Ψ than this.
double potential_bound(const PottsGame& game, RelaxationOptions options = {});

struct PottsReply {
  ClassLabelling labels;
  double payoff = 0;

  ARCUT_FIELDS(labels, payoff)
};

struct PottsRound {
  // The restricted game that this round solved: predictions are rows, the adversary's labellings columns.
  std::vector<ClassLabelling> rows;
  std::vector<ClassLabelling> columns;
  std::vector<std::vector<double>> payoffs;
  std::vector<Pivot> pivots;
  MatrixSolution mix;
  Matrix<double> predictor;
  Matrix<double> adversary;

  PottsReply adversary_reply;  // by alpha-expansion, so its payoff is no bound
  PottsReply predictor_reply;
  double lower = 0;  // the best so far
  double upper = 0;  // the relaxed game's, in every round

  ARCUT_FIELDS(rows, columns, payoffs, pivots, mix, predictor, adversary, adversary_reply, predictor_reply,
               lower, upper)
};

// Double oracle with alpha-expansion as the adversary's reply, as the ARC paper proposes. It ends when the
// bounds meet or expansion finds nothing above the lower one. The solution's predictor is the relaxed game's,
// since only that one is sure to pay at most the upper bound.
using PottsDoubleOracle = BasicDoubleOracle<PottsGame, PottsRound, PottsSolution>;

// Plays the rounds of PottsDoubleOracle until done.
PottsSolution solve_by_double_oracle(const PottsGame& game, DoubleOracleOptions options = {},
                                     std::vector<PottsRound>* trace = nullptr);

}  // namespace arcut
