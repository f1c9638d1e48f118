#include "arcut/game/double_oracle.hpp"

#include <algorithm>
#include <limits>

#include "arcut/error.hpp"
#include "game/checks.hpp"
#include "game/dynamic_cut.hpp"
#include "game/restricted_game.hpp"
#include "game/two_cuts.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

std::vector<double> marginals(const std::vector<Labelling>& labellings, const std::vector<double>& mix) {
  std::vector<double> sum(labellings.front().size());
  for (std::size_t k = 0; k < mix.size(); ++k) {
    if (mix[k] == 0) continue;
    for (std::size_t node = 0; node < sum.size(); ++node) sum[node] += mix[k] * labellings[k][node];
  }
  for (double& p : sum) p = std::min(p, 1.0);
  return sum;
}

}  // namespace

void DoubleOracleOptions::validate() const {
  if (max_rounds < 1) throw Error("double oracle needs at least one round");
  if (!(tolerance >= 0)) throw Error("the tolerance cannot be negative");
}

// Both players start from the plain minimum cut.
struct DoubleOracle::State {
  State(Game played, DoubleOracleOptions chosen)
      : game(std::move(played)), options(chosen), cut(game), restricted(game, cut.best({}, nullptr)) {
    best.lower = -std::numeric_limits<double>::infinity();
    best.upper = std::numeric_limits<double>::infinity();
    best.converged = false;
    best.cuts = 1;
  }

  void keep_best(const OracleRound& round) {
    if (round.adversary_reply.payoff < best.upper) {
      best.upper = round.adversary_reply.payoff;
      best.predictor = round.predictor;
    }
    if (round.predictor_reply.payoff > best.lower) {
      best.lower = round.predictor_reply.payoff;
      best.adversary = round.adversary;
      best.adversary_plays = restricted.plays<Play>(round.mix);
    }
    best.value = (best.lower + best.upper) / 2;
    best.converged = bounds_meet(best.lower, best.upper, options.tolerance);
  }

  Game game;
  DoubleOracleOptions options;
  DynamicCut cut;
  RestrictedGame<Game, Labelling> restricted;
  GameSolution best;
  int rounds = 0;
  bool done = false;
};

DoubleOracle::DoubleOracle(Game game, DoubleOracleOptions options) {
  game.validate();
  options.validate();
  state_ = std::make_unique<State>(std::move(game), options);
}

DoubleOracle::DoubleOracle(DoubleOracle&&) noexcept = default;
DoubleOracle& DoubleOracle::operator=(DoubleOracle&&) noexcept = default;
DoubleOracle::~DoubleOracle() = default;

void DoubleOracle::step(OracleRound* trace) {
  State& state = *state_;
  if (state.done) return;
  OracleRound round;
  round.mix = state.restricted.solve(trace != nullptr ? &round.pivots : nullptr);
  round.predictor = marginals(state.restricted.rows(), round.mix.rows);
  round.adversary = marginals(state.restricted.columns(), round.mix.columns);

  const double mean_potential = state.restricted.expected_potential(round.mix);
  round.adversary_reply =
      state.cut.adversary_reply(round.predictor, trace != nullptr ? &round.flow : nullptr);
  round.predictor_reply = unchecked::predictor_reply(state.game, round.adversary, mean_potential);
  ++state.best.cuts;
  state.keep_best(round);

  if (trace != nullptr) {
    *trace = round;
    state.restricted.describe(*trace);
    trace->lower = state.best.lower;
    trace->upper = state.best.upper;
  }
  ++state.rounds;
  state.done = state.best.converged || state.rounds == state.options.max_rounds;
  if (state.done) return;
  // With no new reply the restricted equilibrium is the whole game's, and only rounding parts the bounds.
  state.done = !state.restricted.add(round.predictor_reply.labels, round.adversary_reply.labels);
  state.best.converged = state.done;
}

bool DoubleOracle::done() const {
  return state_->done;
}

GameSolution DoubleOracle::solution() const {
  if (state_->best.cuts == 1) throw Error("double oracle has not played a round yet");
  GameSolution solution = state_->best;
  TwoCuts().cut(state_->game, state_->game.costs.threshold(), solution.prediction);
  return solution;
}

GameSolution solve_by_double_oracle(const Game& game, DoubleOracleOptions options,
                                    std::vector<OracleRound>* trace) {
  DoubleOracle oracle(game, options);
  while (!oracle.done()) oracle.step(trace != nullptr ? &trace->emplace_back() : nullptr);
  return oracle.solution();
}

}  // namespace arcut
