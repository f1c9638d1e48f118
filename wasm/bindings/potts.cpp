// Games of many classes. A function that also exists for two classes has the prefix "potts.", as in
// "potts.solveGame".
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

int start_expansion(PottsGame given, ExpansionOptions options, std::span<const int> labels) {
  auto game = std::make_unique<PottsGame>(std::move(given));  // the solver keeps its address
  AlphaExpansion solver;
  solver.start(*game, options, labels);
  const auto result = [](const AlphaExpansion& expansion) { return expansion.labels(); };
  return start_job(std::move(solver), result, [game = std::move(game)](AlphaExpansion& expansion) {
    ExpansionMove move;
    // With every node known there is no move to make, and the one step reports an empty one.
    if (expansion.done())
      move = {.labels = expansion.labels(), .potential = potential(*game, expansion.labels())};
    expansion.step(&move);
    return move;
  });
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

}  // namespace

EMSCRIPTEN_BINDINGS(potts) {
  bind<overload_for<PottsGame>(potential)>("potts.potential game labels");
  bind<overload_for<PottsGame>(best_labelling)>("potts.bestLabelling game");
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
