// All that training needs from a solver of games. The rest of it is the same for any number of classes.
//
// A game here is what a FeatureGraph has weighed. With two classes it has one unary term a node. With more it
// has a run of them for each node, one a class, and its labels are classes from 0.
#pragma once

#include <memory>
#include <span>

#include "arcut/game/potts.hpp"
#include "learn/loss.hpp"

namespace arcut {

struct Attack {
  LossValue value;                    // its loss may be an upper bound
  std::span<const double> marginals;  // q, an entry for each unary term; valid until the next attack
};

// Keeps its memory from game to game.
class Adversary {
 public:
  virtual ~Adversary() = default;

  // Maximises the loss, to within `tolerance` for each free node, and may change the unary terms. An example
  // has the same number in every call, so that a solver can continue from its last solution of that example.
  virtual Attack attack(std::size_t example, Loss loss, Game& game, std::span<const Label> truth,
                        double tolerance) = 0;

  // What a model that was trained on this loss predicts.
  virtual void label(Loss loss, const Game& game, Labelling& labels) = 0;
};

// For two classes. It is exact.
std::unique_ptr<Adversary> two_cut_adversary(std::size_t classes);

// For more classes. It plays the relaxed game, whose loss is R − Ψ(y).
std::unique_ptr<Adversary> relaxed_adversary(std::size_t classes);

// A weighed game of more than two classes, with its runs of unary terms as rows.
PottsGame in_rows(Game weighed, std::size_t classes);

// Adds 1 to each wrong class of each free node, so that the best Ψ is the hinge's maximum.
void add_errors(PottsGame& game, std::span<const int> truth);

}  // namespace arcut
