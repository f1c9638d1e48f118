// Plays a model's games and tallies how its predictions compare with the answers.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "arcut/parallel.hpp"
#include "arcut/tasks/evaluation.hpp"
#include "game/two_cuts.hpp"
#include "learn/loss.hpp"

namespace arcut {

// How a model of either loss turns a game into labels and scores.
class Predictor {
 public:
  explicit Predictor(Loss loss) : loss_(loss) {}

  void label(const Game& game, Labelling& labels) { cuts_.cut(game, threshold(loss_, game.costs), labels); }

  // Sets `prediction` and `predictor`. The hinge has no mixed strategy, so there they are the same.
  const GameSolution& play(const Game& game);

  // The level above which a node is labelled 1.
  static double threshold(Loss loss, const Costs& costs) {
    return loss == Loss::kArc ? costs.threshold() : 0;
  }

 private:
  Loss loss_;
  TwoCuts cuts_;
  GameSolution solution_;
};

// Runs add(scorer, i) for each example, in parallel, and scores the whole.
class Scorer;
Evaluation score(Loss loss, const Labelling& majority, const std::vector<std::string>& names,
                 std::size_t examples, const ParallelFor& parallel,
                 const std::function<void(Scorer&, std::size_t)>& add);

class Scorer {
 public:
  // `majority` has an entry for each label. With one label all nodes count towards it, else node i is label
  // i.
  Scorer(Loss loss, Labelling majority);

  // Nodes that the game knows, or that have no answer, are not scored.
  void add(Game game, std::span<const Label> answers);
  void merge(const Scorer& other);

  Evaluation result(const std::vector<std::string>& names);

 private:
  struct Tally {
    std::size_t hits = 0;
    std::size_t false_alarms = 0;
    std::array<std::vector<float>, 2> levels;  // by the answer
  };

  Loss loss_;
  Labelling majority_;
  Predictor predictor_;
  LossSolver loss_solver_;
  LevelSolver level_solver_;
  std::vector<Tally> tallies_;
  Evaluation sums_;
};

}  // namespace arcut
