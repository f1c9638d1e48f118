// The labelling game with any number of classes. Each node has a unary for each class, and an edge costs its
// weight where its ends differ, as in the Potts model:
//
//   payoff(prediction, truth) = errors on free nodes + Ψ(truth),
//   Ψ(y) = Σ u_i(y_i) − Σ w_ij [y_i ≠ y_j],   w_ij ≥ 0.
//
// With three classes or more the best labelling is NP-hard. Alpha-expansion (Boykov, Veksler and Zabih, "Fast
// approximate energy minimization via graph cuts", PAMI 2001) comes close: in each move any nodes may take
// one class α, and the best such move is one minimum cut.
#pragma once

#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"

namespace arcut {

// A class from 0 for each node.
using ClassLabelling = std::vector<int>;

struct PottsGame {
  Matrix<double> unary;  // a row a node, a column a class
  std::vector<Edge> edges;
  ClassLabelling known;  // empty, or a class or kUnknown for each node

  // Empty, or the distance between each two classes. An edge then costs its weight times the distance between
  // its ends' classes. The table must be a metric. Only best labellings and potentials take one.
  Matrix<double> pairwise;

  std::size_t nodes() const { return unary.rows; }       // the number of nodes
  std::size_t classes() const { return unary.columns; }  // the number of classes
  // Whether the players choose the node's class, because it is not known.
  bool is_free(std::size_t node) const { return known.empty() || known[node] == kUnknown; }

  // Throws Error, naming the first node or edge at fault. There are from 2 to kMaxClasses classes.
  void validate() const;

  ARCUT_FIELDS(unary, edges, known, pairwise)
};

// The potential Ψ of a labelling, in a valid game.
double potential(const PottsGame& game, std::span<const int> labels);
// The number of free nodes at which the prediction is wrong.
double error_cost(const PottsGame& game, std::span<const int> prediction, std::span<const int> truth);

// The errors to expect from a predictor that says class c at node i with the chance predictor(i, c).
double expected_errors(const Matrix<double>& predictor, const std::vector<int>& truth);

// A valid game of two classes as a Game. Its Ψ is less by the sum of the unaries for class 0.
Game two_class_game(const PottsGame& game);

struct ExpansionOptions {
  // Begins with a few cuts that find nodes which have one class in every best labelling. They take no part in
  // the moves.
  bool settle = true;
  int max_sweeps = 100;  // of one move a class

  void validate() const;  // throws Error for a value out of range

  ARCUT_FIELDS(settle, max_sweeps)
};

struct ExpansionMove {
  int alpha = 0;
  std::vector<int> nodes;  // those that could gain by taking α
  Game game;               // on these nodes, in this order; label 1 takes α
  Labelling cut;           // its best labelling
  int changed = 0;
  ClassLabelling labels;  // of all nodes, after the move
  double potential = 0;   // never less than before

  ARCUT_FIELDS(alpha, nodes, game, cut, changed, labels, potential)
};

// Alpha-expansion, move by move. A move costs at most one maximum flow. Memory is kept from game to game.
class AlphaExpansion {
 public:
  AlphaExpansion();

  // Settles nodes, and starts the others from these labels, if any. The game must last until done.
  void start(const PottsGame& game, ExpansionOptions options = {}, std::span<const int> labels = {});

  // Makes one move, unless done.
  void step(ExpansionMove* trace = nullptr);
  bool done() const;  // whether it has converged, or the sweeps have run out

  // Whether no move can gain any more. False if the sweeps ran out first.
  bool converged() const;
  const ClassLabelling& labels() const;  // the labelling after the last move

  // Starts, and steps until done.
  const ClassLabelling& solve(const PottsGame& game, ExpansionOptions options = {},
                              std::span<const int> labels = {});

 private:
  struct State;
  Hidden<State> state_;
};

// With two classes the exact maximiser of Ψ, by one cut. With more, what alpha-expansion ends on.
ClassLabelling best_labelling(const PottsGame& game);

}  // namespace arcut
