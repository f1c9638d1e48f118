#include "learn/cutting_planes/adversary.hpp"

#include <algorithm>

#include "game/distributions.hpp"
#include "game/relaxation.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

class TwoCutAdversary final : public Adversary {
 public:
  Attack attack(std::size_t /*example*/, Loss loss, Game& game, std::span<const Label> truth,
                double /*tolerance*/) override {
    return {solver_.solve(loss, game, truth), solver_.adversary()};
  }

  void label(Loss loss, const Game& game, Labelling& labels) override {
    cut_at(levels_, game, label_threshold(loss, game.costs), labels);
  }

 private:
  LossSolver solver_;
  LevelSolver levels_;
};

// Any distributions q give a plane below the loss, and any flows give a value above it. So cutting planes end
// on a true gap, however roughly each game is solved.
class RelaxedAdversary final : public Adversary {
 public:
  explicit RelaxedAdversary(std::size_t classes) : classes_(classes) {}

  Attack attack(std::size_t example, Loss loss, Game& weighed, std::span<const Label> labels,
                double tolerance) override {
    constexpr int kMostRounds = 1000;  // in one attack; the next attack continues from there
    PottsGame game = in_rows(weighed, classes_);
    const ClassLabelling truth(labels.begin(), labels.end());
    if (loss == Loss::kHinge) add_errors(game, truth);
    double free_nodes = 0;
    for (std::size_t node = 0; node < game.nodes(); ++node) free_nodes += game.is_free(node) ? 1 : 0;

    if (example >= relaxations_.size()) relaxations_.resize(example + 1);
    Relaxation& relaxation = relaxations_[example];
    relaxation.start(game,
                     loss == Loss::kArc ? Relaxation::Objective::kGame : Relaxation::Objective::kPotential);
    relaxation.run(tolerance * std::max(free_nodes, 1.0), kMostRounds);

    const Matrix<double>& q = relaxation.adversary();
    LossValue value{.loss = relaxation.upper() - unchecked::potential(game, truth)};
    for (std::size_t node = 0; node < q.rows; ++node) {
      value.gain += 1 - (loss == Loss::kArc ? largest(q.row(node)) : q(node, truth[node]));
    }
    return {value, q.values};
  }

  void label(Loss /*loss*/, const Game& game, Labelling& labels) override {
    const ClassLabelling best = best_labelling(in_rows(game, classes_));
    labels.assign(best.begin(), best.end());
  }

 private:
  std::size_t classes_;
  std::vector<Relaxation> relaxations_;  // one an example
};

}  // namespace

std::unique_ptr<Adversary> two_cut_adversary(std::size_t /*classes*/) {
  return std::make_unique<TwoCutAdversary>();
}

std::unique_ptr<Adversary> relaxed_adversary(std::size_t classes) {
  return std::make_unique<RelaxedAdversary>(classes);
}

PottsGame in_rows(Game weighed, std::size_t classes) {
  PottsGame game{{0, classes}, std::move(weighed.edges), {weighed.known.begin(), weighed.known.end()}};
  game.unary.rows = weighed.unary.size() / classes;
  game.unary.values = std::move(weighed.unary);
  return game;
}

void add_errors(PottsGame& game, std::span<const int> truth) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    if (!game.is_free(node)) continue;
    for (int label = 0; label < static_cast<int>(game.classes()); ++label) {
      game.unary(node, label) += label != truth[node] ? 1 : 0;
    }
  }
}

}  // namespace arcut
