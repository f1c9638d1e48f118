#include "arcut/game/double_oracle.hpp"

#include <algorithm>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/game/potts_bounds.hpp"
#include "game/checks.hpp"
#include "game/dynamic_cut.hpp"
#include "game/restricted_game.hpp"
#include "game/two_cuts.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

using arcut::marginals;  // of many classes

std::vector<double> marginals(const std::vector<Labelling>& labellings, const std::vector<double>& mix) {
  std::vector<double> sum(labellings.front().size());
  for (std::size_t k = 0; k < mix.size(); ++k) {
    if (mix[k] == 0) continue;
    for (std::size_t node = 0; node < sum.size(); ++node) sum[node] += mix[k] * labellings[k][node];
  }
  for (double& p : sum) p = std::min(p, 1.0);
  return sum;
}

// What the players do in a round, and the best that they have found. Each kind of game has its own.
template <class AnyGame>
struct Players;

// Both players start from the plain minimum cut.
template <>
struct Players<Game> {
  Players(Game played, DoubleOracleOptions chosen)
      : game(std::move(played)), options(chosen), cut(game), restricted(game, cut.best({}, nullptr)) {
    best.lower = -std::numeric_limits<double>::infinity();
    best.upper = std::numeric_limits<double>::infinity();
    best.cuts = 1;
  }

  void reply(OracleRound& round, bool traced) {
    round.predictor = marginals(restricted.rows(), round.mix.rows);
    round.adversary = marginals(restricted.columns(), round.mix.columns);
    round.adversary_reply = cut.adversary_reply(round.predictor, traced ? &round.flow : nullptr);
    round.predictor_reply =
        unchecked::predictor_reply(game, round.adversary, restricted.expected_potential(round.mix));
    ++best.cuts;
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

  // Adds the replies to the restricted game, and returns whether another round is needed.
  bool go_on(const OracleRound& round, int rounds) {
    if (best.converged || rounds == options.max_rounds) return false;
    // With no new reply the restricted equilibrium is the whole game's, and only rounding parts the bounds.
    best.converged = !restricted.add(round.predictor_reply.labels, round.adversary_reply.labels);
    return !best.converged;
  }

  GameSolution solution() const {
    GameSolution solution = best;
    LevelSolver solver;
    cut_at(solver, game, game.costs.threshold(), solution.prediction);
    return solution;
  }

  Game game;
  DoubleOracleOptions options;
  DynamicCut cut;
  RestrictedGame<Game, Labelling> restricted;
  GameSolution best;
};

// Both players start from the plain best labelling.
template <>
struct Players<PottsGame> {
  Players(PottsGame played, DoubleOracleOptions chosen)
      : game(std::move(played)),
        options(chosen),
        best(solve_by_relaxation(game)),
        restricted(game, best.prediction),
        augmented(game) {
    best.lower = -std::numeric_limits<double>::infinity();
  }

  void reply(PottsRound& round, bool /*traced*/) {
    round.predictor = marginals(restricted.rows(), round.mix.rows, game.classes());
    round.adversary = marginals(restricted.columns(), round.mix.columns, game.classes());
    round.adversary_reply = adversary_reply(round);
    round.predictor_reply = likeliest_classes(round.adversary, restricted.expected_potential(round.mix));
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

  bool go_on(const PottsRound& round, int rounds) {
    best.rounds = rounds;
    const bool stuck = bounds_meet(best.lower, round.adversary_reply.payoff, options.tolerance);
    const bool can_gain = !best.converged && !stuck &&
                          restricted.add(round.predictor_reply.labels, round.adversary_reply.labels);
    best.out_of_rounds = can_gain && rounds == options.max_rounds;
    return can_gain && !best.out_of_rounds;
  }

  PottsSolution solution() const { return best; }

  PottsGame game;
  DoubleOracleOptions options;
  PottsSolution best;
  RestrictedGame<PottsGame, ClassLabelling> restricted;
  PottsGame augmented;  // its Ψ is the payoff against this round's predictor
  AlphaExpansion expansion;
};

template <class Oracle, class Round>
auto play_all_rounds(Oracle oracle, std::vector<Round>* trace) {
  while (!oracle.done()) oracle.step(trace != nullptr ? &trace->emplace_back() : nullptr);
  return oracle.solution();
}

}  // namespace

void DoubleOracleOptions::validate() const {
  if (max_rounds < 1) throw Error("double oracle needs at least one round");
  if (!(tolerance >= 0)) throw Error("the tolerance cannot be negative");
}

template <class AnyGame, class Round, class Solution>
struct BasicDoubleOracle<AnyGame, Round, Solution>::State : Players<AnyGame> {
  using Players<AnyGame>::Players;

  int rounds = 0;
  bool done = false;
};

template <class AnyGame, class Round, class Solution>
BasicDoubleOracle<AnyGame, Round, Solution>::BasicDoubleOracle(AnyGame game, DoubleOracleOptions options) {
  game.validate();
  options.validate();
  state_ = {new State(std::move(game), options), [](State* state) { delete state; }};
}

template <class AnyGame, class Round, class Solution>
void BasicDoubleOracle<AnyGame, Round, Solution>::step(Round* trace) {
  State& state = *state_;
  if (state.done) return;
  Round round;
  round.mix = state.restricted.solve(trace != nullptr ? &round.pivots : nullptr);
  state.reply(round, trace != nullptr);
  state.keep_best(round);
  if (trace != nullptr) {
    *trace = round;
    state.restricted.describe(*trace);
    trace->lower = state.best.lower;
    trace->upper = state.best.upper;
  }
  state.done = !state.go_on(round, ++state.rounds);
}

template <class AnyGame, class Round, class Solution>
bool BasicDoubleOracle<AnyGame, Round, Solution>::done() const {
  return state_->done;
}

template <class AnyGame, class Round, class Solution>
Solution BasicDoubleOracle<AnyGame, Round, Solution>::solution() const {
  if (state_->rounds == 0) throw Error("double oracle has not played a round yet");
  return state_->solution();
}

template class BasicDoubleOracle<Game, OracleRound, GameSolution>;
template class BasicDoubleOracle<PottsGame, PottsRound, PottsSolution>;

GameSolution solve_by_double_oracle(const Game& game, DoubleOracleOptions options,
                                    std::vector<OracleRound>* trace) {
  return play_all_rounds(DoubleOracle(game, options), trace);
}

PottsSolution solve_by_double_oracle(const PottsGame& game, DoubleOracleOptions options,
                                     std::vector<PottsRound>* trace) {
  return play_all_rounds(PottsDoubleOracle(game, options), trace);
}

Matrix<double> marginals(const std::vector<ClassLabelling>& labellings, const std::vector<double>& mix,
                         std::size_t classes) {
  Matrix<double> sum(labellings.front().size(), classes);
  for (std::size_t k = 0; k < mix.size(); ++k) {
    if (mix[k] == 0) continue;
    for (std::size_t node = 0; node < sum.rows; ++node) sum(node, labellings[k][node]) += mix[k];
  }
  for (double& p : sum.values) p = std::min(p, 1.0);
  return sum;
}

PottsReply likeliest_classes(const Matrix<double>& adversary, double expected_potential) {
  PottsReply reply{{}, expected_potential};
  for (std::size_t node = 0; node < adversary.rows; ++node) {
    const std::span<const double> q = adversary.row(node);
    const auto likeliest = std::max_element(q.begin(), q.end());
    reply.labels.push_back(static_cast<int>(likeliest - q.begin()));
    reply.payoff += 1 - *likeliest;
  }
  return reply;
}

void add_expected_errors(const PottsGame& game, const Matrix<double>& predictor, PottsGame& augmented) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    if (!game.is_free(node)) continue;
    for (std::size_t label = 0; label < game.classes(); ++label) {
      augmented.unary(node, label) = game.unary(node, label) + 1 - predictor(node, label);
    }
  }
}

}  // namespace arcut
