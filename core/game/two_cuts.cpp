// The game's value is ½ [M(u + 1) + M(u − 1)] at unit costs, where M is the maximum of Ψ. Both maximisers are
// level sets, so the level solver finds them. docs/method.md has the derivation.
#include "game/two_cuts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace arcut {
namespace {

// The mean Ψ of a mix of nested labellings that has these marginals.
double expected_potential(const Game& game, std::span<const double> marginals) {
  double sum = 0;
  for (std::size_t node = 0; node < marginals.size(); ++node) sum += game.unary[node] * marginals[node];
  for (const auto& [a, b, weight] : game.edges) sum -= weight * std::abs(marginals[a] - marginals[b]);
  return sum;
}

// The adversary mixes its two cuts so that the predictor loses alike, whatever it says between them.
double value_from_bands(const LevelSolver& solver, const Game& game, int top_band,
                        std::vector<double>& adversary) {
  const double tipping_point = game.costs.tipping_point();
  double contested = 0;
  adversary.resize(game.unary.size());
  for (std::size_t node = 0; node < adversary.size(); ++node) {
    const int band = solver.bands()[node];
    const bool is_contested = band > 0 && band < top_band;
    adversary[node] = is_contested ? tipping_point : static_cast<double>(band > 0);
    contested += static_cast<double>(is_contested);
  }
  return expected_potential(game, adversary) + contested * tipping_point * game.costs.miss;
}

}  // namespace

double value_by_two_cuts(LevelSolver& solver, const Game& game, std::vector<double>& adversary) {
  const std::array thresholds{-game.costs.miss, game.costs.false_alarm};
  solver.solve(game, thresholds, LevelSolver::kNoBands);
  return value_from_bands(solver, game, thresholds.size(), adversary);
}

void solve_by_two_cuts(LevelSolver& solver, const Game& game, GameSolution& solution) {
  const auto [miss, false_alarm] = game.costs;
  const std::array thresholds{-miss, game.costs.threshold(), false_alarm};
  constexpr unsigned kContestedBands = LevelSolver::band(1) | LevelSolver::band(2);
  solver.solve(game, thresholds, kContestedBands);
  solution.value = value_from_bands(solver, game, thresholds.size(), solution.adversary);
  solution.lower = solution.value;
  solution.upper = solution.value;
  solution.cuts = 2;

  const std::size_t nodes = game.unary.size();
  solution.predictor.resize(nodes);
  solution.prediction.resize(nodes);
  for (std::size_t node = 0; node < nodes; ++node) {
    const int band = solver.bands()[node];
    const double p = (solver.levels()[node] + miss) / (miss + false_alarm);
    // The bands come from cuts, which know a tie from rounding; p keeps to their verdict.
    constexpr std::array kLeast{0.0, 0.0, 0.5, 1.0};
    constexpr std::array kMost{0.0, 0.5, 1.0, 1.0};
    solution.predictor[node] = std::clamp(p, kLeast[band], kMost[band]);
    solution.prediction[node] = static_cast<Label>(band >= 2);
  }
}

void cut_at(LevelSolver& solver, const Game& game, double threshold, Labelling& labels) {
  solver.solve(game, {&threshold, 1}, LevelSolver::kNoBands);
  labels.assign(solver.bands().begin(), solver.bands().end());
}

struct TwoCutSolver::State {
  LevelSolver solver;
  GameSolution solution;
};

TwoCutSolver::TwoCutSolver() : state_(make_hidden<State>()) {}

const GameSolution& TwoCutSolver::solve(const Game& game) {
  game.validate();
  GameSolution& solution = state_->solution;
  solve_by_two_cuts(state_->solver, game, solution);
  solution.adversary_plays.resize(2);
  Play& wide = solution.adversary_plays[0];
  Play& narrow = solution.adversary_plays[1];
  wide.probability = game.costs.tipping_point();
  narrow.probability = 1 - wide.probability;
  wide.labels.resize(game.unary.size());
  narrow.labels.resize(game.unary.size());
  for (std::size_t node = 0; node < game.unary.size(); ++node) {
    wide.labels[node] = static_cast<Label>(solution.adversary[node] > 0);
    narrow.labels[node] = static_cast<Label>(solution.adversary[node] == 1);
  }
  return solution;
}

double TwoCutSolver::value(const Game& game, std::vector<double>& adversary) {
  game.validate();
  return value_by_two_cuts(state_->solver, game, adversary);
}

GameSolution solve_by_two_cuts(const Game& game) {
  return TwoCutSolver().solve(game);
}

}  // namespace arcut
