// How a model of either loss turns a game into labels and scores.
#pragma once

#include <span>

#include "arcut/game/potts.hpp"
#include "arcut/target.hpp"
#include "game/two_cuts.hpp"
#include "learn/loss.hpp"
#include "scoring/scorer.hpp"

namespace arcut {

class Predictor {
 public:
  // Where the nodes are the labels of `targets`, a target of classes gets the one at the highest level. With
  // `class_games`, its strategy and its loss are those of one game among its classes.
  explicit Predictor(Loss loss, std::span<const Target> targets = {}, bool class_games = false);

  // One cut, node by node.
  void label(const Game& game, Labelling& labels) {
    cut_at(level_solver_, game, label_threshold(loss_, game.costs), labels);
  }

  // Sets `prediction` and `predictor`. The hinge has no mixed strategy, so there they are the same.
  const GameSolution& play(const Game& game);

  // Plays the game for a scorer. The answer points into this object, and holds until the next call.
  Answer answer(Game game, std::span<const Label> truth);

 private:
  double take_class_losses(Game& game, std::span<const Label> truth) const;

  Loss loss_;
  std::span<const Target> targets_;
  bool has_classes_;
  bool class_games_;
  LevelSolver level_solver_;
  LevelSolver loss_solver_;  // apart from the other, whose levels an answer points to
  GameSolution solution_;
  Labelling given_;
};

// The level of each class at each node: its unary, plus the weights of the edges to the neighbours that have
// that class.
inline Matrix<double> class_levels(const PottsGame& game, const ClassLabelling& labels) {
  Matrix<double> levels = game.unary;
  for (const auto& [a, b, weight] : game.edges) {
    levels(a, labels[b]) += weight;
    levels(b, labels[a]) += weight;
  }
  return levels;
}

}  // namespace arcut
