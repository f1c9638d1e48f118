// Games of many classes. Where two classes have the same function, the name here is that one's behind
// "potts.".
#include "arcut/game/potts_bounds.hpp"
#include "arcut/tasks/graphs.hpp"
#include "oracles.hpp"

namespace arcut::js {
namespace {

using Oracle = OracleBindings<PottsGame, PottsDoubleOracle, PottsRound, PottsSolution>;

struct TracedExpansion {
  ClassLabelling first_labels;
  double first_potential = 0;
  std::vector<ExpansionMove> moves;
  ClassLabelling labels;
  bool converged = false;

  ARCUT_FIELDS(first_labels, first_potential, moves, labels, converged)
};

class ExpansionJob : public Job {
 public:
  ExpansionJob(PottsGame game, ExpansionOptions options, std::span<const int> labels)
      : game_(std::move(game)) {
    expansion_.start(game_, options, labels);
  }

  // With every node known there is no move to make, and the one step reports an empty one.
  val step() override {
    ExpansionMove move;
    if (done()) move = {.labels = expansion_.labels(), .potential = potential(game_, expansion_.labels())};
    expansion_.step(&move);
    return to_js(move);
  }
  bool done() const override { return expansion_.done(); }
  val result() const override { return to_js(expansion_.labels()); }

 private:
  PottsGame game_;
  AlphaExpansion expansion_;
};

int start_expansion(PottsGame game, ExpansionOptions options, std::span<const int> labels) {
  return start(std::make_unique<ExpansionJob>(std::move(game), options, labels));
}

TracedExpansion trace_expansion(const PottsGame& game, ExpansionOptions options,
                                std::span<const int> labels) {
  AlphaExpansion expansion;
  expansion.start(game, options, labels);
  TracedExpansion traced{expansion.labels(), potential(game, expansion.labels())};
  while (!expansion.done()) expansion.step(&traced.moves.emplace_back());
  traced.labels = expansion.labels();
  traced.converged = expansion.converged();
  return traced;
}

double class_potential(const PottsGame& game, std::span<const int> labels) {
  return potential(game, labels);
}

ClassLabelling best_classes(const PottsGame& game) {
  return best_labelling(game);
}

}  // namespace

EMSCRIPTEN_BINDINGS(potts) {
  bind<class_potential>("potts.potential game labels");
  bind<best_classes>("potts.bestLabelling game");
  bind<solve_by_relaxation>("potts.solveGame game ?options");
  bind<Oracle::solve>("potts.solveByDoubleOracle game options");
  bind<Oracle::trace>("potts.traceDoubleOracle game options");
  bind<Oracle::start_steps>("potts.startDoubleOracle game options traced");
  bind<potts_game_for>("pottsGameForGraph model example");
  bind<potential_bound>("potentialBound game options");
  bind<trace_expansion>("traceExpansion game options ?start");
  bind<start_expansion>("startExpansion game options ?start");
}

}  // namespace arcut::js
