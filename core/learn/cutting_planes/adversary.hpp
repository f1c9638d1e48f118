// All that training needs from a solver of games. The rest of it is the same for any number of classes.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arcut/game/potts.hpp"

namespace arcut {

// A game as a FeatureGraph has weighed it. With two classes it has one unary term a node. With more it has a
// run of them for each node, one a class, and its labels are classes from 0.
struct WeighedGame : Game {
  std::size_t classes = 2;
  std::vector<std::size_t> shape;  // empty, or that of the grid whose edges these are, in their usual order

  std::size_t terms() const { return classes == 2 ? 1 : classes; }
};

// Keeps its memory from game to game.
class Adversary {
 public:
  virtual ~Adversary() = default;

  // Sets the marginals q of its mix of two labellings, with an entry for each unary term. An example has the
  // same number in every call, so that a search can continue from its last answer to that example.
  virtual void attack(std::size_t example, const WeighedGame& game, std::span<const Label> truth,
                      std::vector<double>& marginals) = 0;

  // Finds the best labelling. A search that is not exact only improves `labels`, unless they are empty.
  virtual void maximise(const WeighedGame& game, Labelling& labels) = 0;
};

using AdversaryMaker = std::unique_ptr<Adversary> (*)();

// For two classes, and exact. The second takes the grid solver for a game that has a shape.
std::unique_ptr<Adversary> two_cut_adversary();
std::unique_ptr<Adversary> grid_cut_adversary();

// For more classes. It searches by alpha-expansion, so a better pair of labellings may exist.
std::unique_ptr<Adversary> expansion_adversary();

// A game of more than two classes, with its runs of unary terms as rows.
PottsGame in_rows(Game weighed, std::size_t classes);

// Adds 1 to each wrong class of each free node, so that the best Ψ is the hinge's maximum.
void add_errors(PottsGame& game, std::span<const int> truth);

}  // namespace arcut
