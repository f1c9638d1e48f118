#include <algorithm>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "game/checks.hpp"
#include "game/potts_replies.hpp"
#include "game/restricted_game.hpp"
#include "game/unchecked.hpp"

namespace arcut {

// Both players start from the plain best labelling.
struct PottsDoubleOracle::State {
  State(PottsGame played, DoubleOracleOptions chosen)
      : game(std::move(played)),
        options(chosen),
        best(solve_by_relaxation(game)),
        restricted(game, best.prediction),
        augmented(game) {
    best.lower = -std::numeric_limits<double>::infinity();
    best.rounds = 0;
  }

  // Expansion can end on a poor labelling. Until one beats the restricted game, it starts again from each
  // that the adversary plays.
  PottsReply adversary_reply(const PottsRound& round) {
    add_expected_errors(game, round.predictor, augmented);
    const auto reply_from = [&](std::span<const int> start) {
      const ClassLabelling& labels = expansion.solve(augmented, {}, start);
      return PottsReply{labels, unchecked::potential(augmented, labels)};
    };
    PottsReply reply = reply_from({});
    for (const PottsPlay& play : restricted.plays<PottsPlay>(round.mix)) {
      if (!bounds_meet(round.mix.value, reply.payoff, options.tolerance)) break;
      PottsReply other = reply_from(play.labels);
      if (other.payoff > reply.payoff) reply = std::move(other);
    }
    return reply;
  }

  void keep_best(const PottsRound& round) {
    if (round.predictor_reply.payoff <= best.lower) return;
    best.lower = std::min(round.predictor_reply.payoff, best.upper);
    best.adversary = round.adversary;
    best.adversary_plays = restricted.plays<PottsPlay>(round.mix);
    best.converged = bounds_meet(best.lower, best.upper, options.tolerance);
  }

  PottsGame game;
  DoubleOracleOptions options;
  PottsSolution best;
  RestrictedGame<PottsGame, ClassLabelling> restricted;
  PottsGame augmented;  // its Ψ is the payoff against this round's predictor
  AlphaExpansion expansion;
  bool done = false;
};

PottsDoubleOracle::PottsDoubleOracle(PottsGame game, DoubleOracleOptions options) {
  options.validate();
  state_ = std::make_unique<State>(std::move(game), options);
}

PottsDoubleOracle::PottsDoubleOracle(PottsDoubleOracle&&) noexcept = default;
PottsDoubleOracle& PottsDoubleOracle::operator=(PottsDoubleOracle&&) noexcept = default;
PottsDoubleOracle::~PottsDoubleOracle() = default;

void PottsDoubleOracle::step(PottsRound* trace) {
  State& state = *state_;
  if (state.done) return;
  auto& restricted = state.restricted;
  PottsRound round;
  round.mix = restricted.solve(trace != nullptr ? &round.pivots : nullptr);
  round.predictor = marginals(restricted.rows(), round.mix.rows, state.game.classes());
  round.adversary = marginals(restricted.columns(), round.mix.columns, state.game.classes());
  round.adversary_reply = state.adversary_reply(round);
  round.predictor_reply = likeliest_classes(round.adversary, restricted.expected_potential(round.mix));
  state.keep_best(round);

  if (trace != nullptr) {
    *trace = round;
    restricted.describe(*trace);
    trace->lower = state.best.lower;
    trace->upper = state.best.upper;
  }
  ++state.best.rounds;
  const bool stuck = bounds_meet(state.best.lower, round.adversary_reply.payoff, state.options.tolerance);
  const bool goes_on = !state.best.converged && !stuck &&
                       restricted.add(round.predictor_reply.labels, round.adversary_reply.labels);
  state.best.out_of_rounds = goes_on && state.best.rounds == state.options.max_rounds;
  state.done = !goes_on || state.best.out_of_rounds;
}

bool PottsDoubleOracle::done() const {
  return state_->done;
}

PottsSolution PottsDoubleOracle::solution() const {
  if (state_->best.rounds == 0) throw Error("double oracle has not played a round yet");
  return state_->best;
}

PottsSolution solve_by_double_oracle(const PottsGame& game, DoubleOracleOptions options,
                                     std::vector<PottsRound>* trace) {
  PottsDoubleOracle oracle(game, options);
  while (!oracle.done()) oracle.step(trace != nullptr ? &trace->emplace_back() : nullptr);
  return oracle.solution();
}

}  // namespace arcut
