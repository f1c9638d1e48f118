#include "arcut/game/game.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "game/dynamic_cut.hpp"
#include "game/two_cuts.hpp"

namespace arcut {
namespace {

// Far enough from overflow that no sum over a graph can reach it.
constexpr double kLargestTerm = 1e100;

void require_one_each(const Game& game, std::size_t count, const char* what) {
  if (count == game.unary.size()) return;
  throw Error("the game has " + std::to_string(game.unary.size()) + " nodes but " + std::to_string(count) +
              " " + what);
}

void require_marginals(const Game& game, std::span<const double> marginals) {
  require_one_each(game, marginals.size(), "probabilities");
  const auto is_probability = [](double p) { return p >= 0 && p <= 1; };
  if (!std::all_of(marginals.begin(), marginals.end(), is_probability)) {
    throw Error("a probability must lie between 0 and 1");
  }
}

bool is_valid(const Edge& edge, std::size_t nodes) {
  return static_cast<std::size_t>(edge.a) < nodes && static_cast<std::size_t>(edge.b) < nodes &&
         edge.a != edge.b && edge.weight >= 0 && edge.weight <= kLargestTerm;
}

void refuse_edge(const Edge& edge, std::size_t id, std::size_t nodes) {
  const auto refuse = [&](const std::string& cause) { throw Error("edge " + std::to_string(id) + cause); };
  for (const int end : {edge.a, edge.b}) {
    if (static_cast<std::size_t>(end) < nodes) continue;
    refuse(" names node " + std::to_string(end) + ", but there are " + std::to_string(nodes) +
           " nodes, numbered from 0");
  }
  if (edge.a == edge.b) refuse(" joins node " + std::to_string(edge.a) + " to itself");
  if (edge.weight < 0) refuse(" has a negative weight; a minimum cut needs weights of 0 or more");
  refuse(" needs a weight from 0 to 1e100");
}

}  // namespace

void Costs::validate() const {
  for (const double cost : {miss, false_alarm}) {
    if (!(cost >= 1e-6 && cost <= 1e6)) throw Error("the cost of an error must lie between 1e-6 and 1e6");
  }
}

void Game::validate() const {
  costs.validate();
  if (!known.empty()) require_one_each(*this, known.size(), "entries for known labels");
  for (std::size_t node = 0; node < unary.size(); ++node) {
    if (!(std::abs(unary[node]) <= kLargestTerm)) {
      throw Error("node " + std::to_string(node) + " needs a unary term from -1e100 to 1e100");
    }
    if (!is_free(node) && known[node] != 0 && known[node] != 1) {
      throw Error("the known label of node " + std::to_string(node) + " must be 0 or 1");
    }
  }
  const auto bad = std::find_if(edges.begin(), edges.end(),
                                [nodes = unary.size()](const Edge& edge) { return !is_valid(edge, nodes); });
  if (bad != edges.end()) refuse_edge(*bad, bad - edges.begin(), unary.size());
}

double potential(const Game& game, std::span<const Label> labels) {
  require_one_each(game, labels.size(), "labels");
  double sum = 0;
  for (std::size_t node = 0; node < labels.size(); ++node) sum += game.unary[node] * labels[node];
  for (const auto& [a, b, weight] : game.edges) sum -= labels[a] != labels[b] ? weight : 0;
  return sum;
}

double payoff(const Game& game, std::span<const Label> prediction, std::span<const Label> truth) {
  require_one_each(game, prediction.size(), "predicted labels");
  return potential(game, truth) + error_cost(game, prediction, truth);
}

double error_cost(const Game& game, std::span<const Label> prediction, std::span<const Label> truth) {
  double sum = 0;
  for (std::size_t node = 0; node < truth.size(); ++node) {
    if (game.is_free(node)) sum += game.costs.of(prediction[node], truth[node]);
  }
  return sum;
}

Labelling best_labelling(const Game& game, FlowTrace* trace) {
  game.validate();
  if (trace != nullptr) return DynamicCut(game).best({}, trace);
  Labelling labels;
  TwoCuts().cut(game, 0, labels);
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
  require_marginals(game, adversary);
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
