#include "arcut/game/double_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "arcut/error.hpp"
#include "game/dynamic_cut.hpp"
#include "game/two_cuts.hpp"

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

bool contains(const std::vector<Labelling>& labellings, const Labelling& labels) {
  return std::find(labellings.begin(), labellings.end(), labels) != labellings.end();
}

}  // namespace

// Both players start from the plain minimum cut.
struct DoubleOracle::State {
  State(Game played, DoubleOracleOptions chosen)
      : game(std::move(played)),
        options(chosen),
        cut(game),
        rows{cut.best({}, nullptr)},
        columns(rows),
        potentials{potential(game, rows.front())},
        matrix(potentials.front()) {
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
      best.adversary_plays.clear();
      for (std::size_t k = 0; k < columns.size(); ++k) {
        if (round.mix.columns[k] > 0) best.adversary_plays.push_back({columns[k], round.mix.columns[k]});
      }
    }
    best.value = (best.lower + best.upper) / 2;
    const double rounding = 1e-13 * std::abs(best.value);
    best.converged = best.upper - best.lower <= options.tolerance + rounding;
  }

  bool add_row(const Labelling& prediction) {
    if (contains(rows, prediction)) return false;
    std::vector<double> payoffs = potentials;
    for (std::size_t k = 0; k < columns.size(); ++k) payoffs[k] += error_cost(game, prediction, columns[k]);
    matrix.add_row(payoffs);
    rows.push_back(prediction);
    return true;
  }

  bool add_column(const Labelling& truth) {
    if (contains(columns, truth)) return false;
    potentials.push_back(potential(game, truth));
    std::vector<double> payoffs(rows.size(), potentials.back());
    for (std::size_t k = 0; k < rows.size(); ++k) payoffs[k] += error_cost(game, rows[k], truth);
    matrix.add_column(payoffs);
    columns.push_back(truth);
    return true;
  }

  Game game;
  DoubleOracleOptions options;
  DynamicCut cut;
  std::vector<Labelling> rows;
  std::vector<Labelling> columns;
  std::vector<double> potentials;  // Ψ of each column
  MatrixGame matrix;
  GameSolution best;
  int rounds = 0;
  bool done = false;
};

DoubleOracle::DoubleOracle(Game game, DoubleOracleOptions options) {
  game.validate();
  if (options.max_rounds < 1) throw Error("double oracle needs at least one round");
  if (!(options.tolerance >= 0)) throw Error("the tolerance cannot be negative");
  state_ = std::make_unique<State>(std::move(game), options);
}

DoubleOracle::DoubleOracle(DoubleOracle&&) noexcept = default;
DoubleOracle& DoubleOracle::operator=(DoubleOracle&&) noexcept = default;
DoubleOracle::~DoubleOracle() = default;

void DoubleOracle::step(OracleRound* trace) {
  State& state = *state_;
  if (state.done) return;
  OracleRound round;
  round.mix = state.matrix.solve(trace != nullptr ? &round.pivots : nullptr);
  round.predictor = marginals(state.rows, round.mix.rows);
  round.adversary = marginals(state.columns, round.mix.columns);

  const double mean_potential =
      std::inner_product(state.potentials.begin(), state.potentials.end(), round.mix.columns.begin(), 0.0);
  round.adversary_reply =
      state.cut.adversary_reply(round.predictor, trace != nullptr ? &round.flow : nullptr);
  round.predictor_reply = predictor_reply(state.game, round.adversary, mean_potential);
  ++state.best.cuts;
  state.keep_best(round);

  if (trace != nullptr) {
    *trace = round;
    trace->rows = state.rows;
    trace->columns = state.columns;
    trace->payoffs = state.matrix.payoffs();
    trace->lower = state.best.lower;
    trace->upper = state.best.upper;
  }
  ++state.rounds;
  state.done = state.best.converged || state.rounds == state.options.max_rounds;
  if (state.done) return;
  const bool new_row = state.add_row(round.predictor_reply.labels);
  const bool new_column = state.add_column(round.adversary_reply.labels);
  // With no new reply the restricted equilibrium is the whole game's, and only rounding parts the bounds.
  state.done = !new_row && !new_column;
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
