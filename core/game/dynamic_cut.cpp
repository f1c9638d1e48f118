#include "game/dynamic_cut.hpp"

#include "game/unchecked.hpp"

namespace arcut {

void fold_known_nodes(const Game& game, std::vector<double>& unary) {
  unary.assign(game.unary.begin(), game.unary.end());
  if (game.known.empty()) return;
  for (const auto& [a, b, weight] : game.edges) {
    if (game.is_free(a) == game.is_free(b)) continue;
    const auto [free, known] = game.is_free(a) ? std::pair(a, b) : std::pair(b, a);
    fold_edge(unary[free], game.known[known] == 1 ? weight : -weight);
  }
}

DynamicCut::DynamicCut(const Game& game)
    : game_(game), flow_(static_cast<int>(game.unary.size()), game.edges.size()), bonus_(game.unary.size()) {
  std::vector<double> unary;
  fold_known_nodes(game, unary);
  for (int node = 0; node < static_cast<int>(unary.size()); ++node) {
    if (game.is_free(node)) add_unary(flow_, node, unary[node]);
  }
  for (const auto& [a, b, weight] : game.edges) {
    const double capacity = game.is_free(a) && game.is_free(b) ? weight : 0;
    flow_.add_edge(a, b, capacity, capacity);
  }
}

Labelling DynamicCut::best(std::span<const double> bonus, FlowTrace* trace) {
  const int nodes = static_cast<int>(bonus_.size());
  for (int node = 0; node < nodes; ++node) {
    const double wanted = bonus.empty() || !game_.is_free(node) ? 0 : bonus[node];
    if (wanted != bonus_[node]) add_unary(flow_, node, wanted - bonus_[node]);
    bonus_[node] = wanted;
  }
  flow_.solve(trace);
  Labelling labels(nodes);
  for (int node = 0; node < nodes; ++node) {
    labels[node] = game_.is_free(node) ? static_cast<Label>(flow_.on_source_side(node)) : game_.known[node];
  }
  return labels;
}

Reply DynamicCut::adversary_reply(std::span<const double> predictor, FlowTrace* trace) {
  const auto cost = [&](std::size_t node, Label truth) {
    return predictor[node] * game_.costs.of(1, truth) + (1 - predictor[node]) * game_.costs.of(0, truth);
  };
  std::vector<double> bonus(predictor.size());
  for (std::size_t node = 0; node < bonus.size(); ++node) bonus[node] = cost(node, 1) - cost(node, 0);
  Reply reply{best(bonus, trace)};
  reply.payoff = unchecked::potential(game_, reply.labels);
  for (std::size_t node = 0; node < bonus.size(); ++node) {
    if (game_.is_free(node)) reply.payoff += cost(node, reply.labels[node]);
  }
  return reply;
}

}  // namespace arcut
