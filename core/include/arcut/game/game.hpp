// The labelling game of Behpour, Xing and Ziebart, "ARC: Adversarial Robust Cuts for Semi-Supervised and
// Multi-Label Classification", AAAI 2018. A predictor minimises and an adversary maximises
//
//   payoff(prediction, truth) = cost of the errors on free nodes + Ψ(truth),
//   Ψ(y) = Σ u_i y_i − Σ w_ij [y_i ≠ y_j],   w_ij ≥ 0.
#pragma once

#include <span>
#include <vector>

#include "arcut/fields.hpp"
#include "arcut/flow/flow_trace.hpp"
#include "arcut/hidden.hpp"
#include "arcut/label.hpp"

namespace arcut {

struct Edge {
  int a = 0;
  int b = 0;
  double weight = 0;

  bool operator==(const Edge&) const = default;

  ARCUT_TUPLE(a, b, weight)
};

struct Costs {
  double miss = 1;         // a true 1 predicted 0
  double false_alarm = 1;  // a true 0 predicted 1

  // What one prediction costs, given the truth.
  double of(Label predicted, Label truth) const {
    if (predicted == truth) return 0;
    return truth == 1 ? miss : false_alarm;
  }

  // The predictor's p passes ½ where a node's level r passes this.
  double threshold() const { return (false_alarm - miss) / 2; }

  // The adversary's q at which the predictor no longer cares: ½ at equal costs.
  double tipping_point() const { return false_alarm / (miss + false_alarm); }

  void validate() const;  // throws Error for a cost out of range

  ARCUT_FIELDS(miss, false_alarm)
};

struct Game {
  std::vector<double> unary;
  std::vector<Edge> edges;
  Labelling known;  // empty, or one entry a node; both players keep to known labels
  Costs costs;

  // Whether the players choose the node's label, because it is not known.
  bool is_free(std::size_t node) const { return known.empty() || known[node] == kUnknown; }

  // Throws Error, naming the first node or edge at fault.
  void validate() const;

  ARCUT_FIELDS(unary, edges, known, costs)
};

// The potential Ψ of a labelling, in a valid game.
double potential(const Game& game, std::span<const Label> labels);
// What the prediction's errors on free nodes cost.
double error_cost(const Game& game, std::span<const Label> prediction, std::span<const Label> truth);
// The cost of the errors plus Ψ(truth).
double payoff(const Game& game, std::span<const Label> prediction, std::span<const Label> truth);

// The smallest labelling that maximises Ψ: one minimum cut, with label 1 on the source side. The trace
// numbers nodes and edges as the game does.
Labelling best_labelling(const Game& game, FlowTrace* trace = nullptr);

// The proximal operator of total variation: r = argmin ½‖r − u‖² + Σ w_ij |r_i − r_j|; ±infinity at known
// nodes. {r > t} maximises Ψ with u − t.
std::vector<double> levels(const Game& game);

struct Reply {
  Labelling labels;
  double payoff = 0;

  ARCUT_FIELDS(labels, payoff)
};

// The best reply to the predictor's marginals, by one cut. Its payoff is an upper bound on the value.
Reply adversary_reply(const Game& game, std::span<const double> predictor);
// The best reply to the adversary's marginals and expected Ψ. Its payoff is a lower bound on the value.
Reply predictor_reply(const Game& game, std::span<const double> adversary, double expected_potential);

struct Play {
  Labelling labels;
  double probability = 0;

  ARCUT_FIELDS(labels, probability)
};

struct GameSolution {
  double value = 0;  // halfway between the bounds
  double lower = 0;
  double upper = 0;
  bool converged = true;          // false where double oracle met its round limit
  std::vector<double> predictor;  // p_i = P(prediction_i = 1)
  std::vector<double> adversary;  // q_i = P(truth_i = 1)
  std::vector<Play> adversary_plays;
  Labelling prediction;  // the plain minimum cut, whichever solver ran; a tie goes to 0
  int cuts = 0;          // the adversary's minimum cuts

  ARCUT_FIELDS(value, lower, upper, converged, predictor, adversary, adversary_plays, prediction, cuts)
};

// Solves the game exactly. At unit costs its value is ½ [M(u + 1) + M(u − 1)], where M is the best potential
// with those unaries. The predictor, p = clip((1 + r) / 2) for the levels r, takes a few more cuts.
GameSolution solve_by_two_cuts(const Game& game);

// Solves games as solve_by_two_cuts does, and keeps its memory from game to game.
class TwoCutSolver {
 public:
  TwoCutSolver();

  const GameSolution& solve(const Game& game);  // the solution lasts until the next solve

  // The value and the adversary's marginals, which are all that learning needs. This is the two cuts alone:
  // the canonical predictor takes several more.
  double value(const Game& game, std::vector<double>& adversary);

 private:
  struct State;
  Hidden<State> state_;
};

}  // namespace arcut
