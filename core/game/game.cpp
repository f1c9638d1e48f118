#include "arcut/game/game.hpp"

#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "game/checks.hpp"
#include "game/dynamic_cut.hpp"
#include "game/infinite_unaries.hpp"
#include "game/two_cuts.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

void require_marginals(const Game& game, std::span<const double> marginals) {
  require_one_each(game.unary.size(), marginals.size(), "probabilities");
  const auto is_probability = [](double p) { return p >= 0 && p <= 1; };
  if (!std::all_of(marginals.begin(), marginals.end(), is_probability)) {
    throw Error("a probability must lie between 0 and 1");
  }
}

// All of a game but its costs.
void validate_graph(const Game& game) {
  validate_known(game.known, game.unary.size());
  for (std::size_t node = 0; node < game.unary.size(); ++node) validate_unary(game.unary[node], node);
  validate_edges(game.edges, game.unary.size());
}

void require_labels(const Game& game, std::span<const Label> labels, const char* what) {
  require_one_each(game.unary.size(), labels.size(), what);
  if (std::any_of(labels.begin(), labels.end(), [](Label label) { return label != 0 && label != 1; }))
    throw Error(std::string("the ") + what + " must be 0 or 1");
}

}  // namespace

void Costs::validate() const {
  for (const double cost : {miss, false_alarm}) {
    if (!(cost >= 1e-6 && cost <= 1e6)) throw Error("the cost of an error must lie between 1e-6 and 1e6");
  }
}

void Game::validate() const {
  costs.validate();
  validate_graph(*this);
}

double potential(const Game& game, std::span<const Label> labels) {
  has_infinity(game.unary) ? validate_graph(bounded(game)) : validate_graph(game);
  require_labels(game, labels, "labels");
  return unchecked::potential(game, labels);
}

double unchecked::potential(const Game& game, std::span<const Label> labels) {
  double sum = 0;
  for (std::size_t node = 0; node < labels.size(); ++node) sum += labels[node] == 1 ? game.unary[node] : 0;
  for (const auto& [a, b, weight] : game.edges) sum -= labels[a] != labels[b] ? weight : 0;
  return sum;
}

double payoff(const Game& game, std::span<const Label> prediction, std::span<const Label> truth) {
  require_labels(game, prediction, "predicted labels");
  return potential(game, truth) + error_cost(game, prediction, truth);
}

double error_cost(const Game& game, std::span<const Label> prediction, std::span<const Label> truth) {
  require_one_each(game.unary.size(), prediction.size(), "predicted labels");
  require_one_each(game.unary.size(), truth.size(), "labels");
  if (!game.known.empty()) require_one_each(game.unary.size(), game.known.size(), "entries for known labels");
  double sum = 0;
  for (std::size_t node = 0; node < truth.size(); ++node) {
    if (game.is_free(node)) sum += game.costs.of(prediction[node], truth[node]);
  }
  return sum;
}

Labelling best_labelling(const Game& game, FlowTrace* trace) {
  if (has_infinity(game.unary)) {
    const Game finite = bounded(game);
    finite.validate();
    return DynamicCut(finite).best({}, trace);
  }
  game.validate();
  if (trace != nullptr) return DynamicCut(game).best({}, trace);
  Labelling labels;
  LevelSolver solver;
  cut_at(solver, game, 0, labels);
  return labels;
}

std::vector<double> levels(const Game& game) {
  game.validate();
  LevelSolver solver;
  solver.solve(game, {}, LevelSolver::kAllBands);
  return solver.levels();
}

Reply adversary_reply(const Game& game, std::span<const double> predictor) {
  game.validate();
  require_marginals(game, predictor);
  return DynamicCut(game).adversary_reply(predictor, nullptr);
}

Reply predictor_reply(const Game& game, std::span<const double> adversary, double expected_potential) {
  game.validate();
  require_marginals(game, adversary);
  return unchecked::predictor_reply(game, adversary, expected_potential);
}

Reply unchecked::predictor_reply(const Game& game, std::span<const double> adversary,
                                 double expected_potential) {
  Reply reply{Labelling(adversary.size()), expected_potential};
  for (std::size_t node = 0; node < adversary.size(); ++node) {
    if (!game.is_free(node)) {
      reply.labels[node] = game.known[node];
      continue;
    }
    const double cost_of_0 = game.costs.miss * adversary[node];
    const double cost_of_1 = game.costs.false_alarm * (1 - adversary[node]);
    reply.labels[node] = static_cast<Label>(cost_of_1 < cost_of_0);
    reply.payoff += std::min(cost_of_0, cost_of_1);
  }
  return reply;
}

}  // namespace arcut
