// Alpha-expansion on a list of edges.
#include "arcut/game/potts.hpp"
#include "flow/lists/reweighed_flow.hpp"
#include "game/checks.hpp"
#include "game/expansion.hpp"
#include "game/open_game.hpp"
#include "game/settling.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

struct ListLayout : ReweighedFlow {
  using Value = double;
  using Amount = double;

  void assign(const PottsGame& played) {
    game = &played;
    reset(played.nodes(), played.edges);
  }

  std::size_t edges() const { return game->edges.size(); }

  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    for (std::size_t edge = 0; const auto& [a, b, weight] : game->edges) visit(edge++, a, b, weight);
  }

  const PottsGame* game = nullptr;
};

// The move as a two-class game on the nodes whose edges could outweigh their evidence against α.
ExpansionMove describe_move(const PottsGame& game, const ClassLabelling& labels, int alpha) {
  constexpr int kOutside = -1;
  std::vector<double> degrees(game.nodes());
  for (const auto& [a, b, weight] : game.edges) {
    for (const int end : {a, b}) degrees[end] += weight;
  }
  ExpansionMove move{alpha};
  std::vector<double>& gains = move.game.unary;
  std::vector<int> places(game.nodes(), kOutside);
  for (int node = 0; node < std::ssize(places); ++node) {
    const double gain = game.unary(node, alpha) - game.unary(node, labels[node]);
    if (labels[node] == alpha || gain + degrees[node] <= 0) continue;
    places[node] = static_cast<int>(move.nodes.size());
    move.nodes.push_back(node);
    gains.push_back(gain);
  }
  for (const auto& [a, b, weight] : game.edges) {
    const MoveTerms terms(labels[a], labels[b], alpha);
    const bool is_inside = places[a] != kOutside && places[b] != kOutside;
    const int lost = is_inside ? 0 : terms.weight;  // the other end stays
    if (places[a] != kOutside) gains[places[a]] += (terms.first_gains - lost) * weight / 2;
    if (places[b] != kOutside) gains[places[b]] += (terms.second_gains - lost) * weight / 2;
    if (is_inside && weight > 0) move.game.edges.push_back({places[a], places[b], terms.weight * weight / 2});
  }
  return move;
}

}  // namespace

struct AlphaExpansion::State {
  const PottsGame* game = nullptr;
  ClassLabelling labels;
  OpenGame open;
  ListLayout layout;
  Settling<ListLayout> settling;
  Expansion<ListLayout> expansion;
};

AlphaExpansion::AlphaExpansion() : state_(std::make_unique<State>()) {}
AlphaExpansion::AlphaExpansion(AlphaExpansion&&) noexcept = default;
AlphaExpansion& AlphaExpansion::operator=(AlphaExpansion&&) noexcept = default;
AlphaExpansion::~AlphaExpansion() = default;

void AlphaExpansion::start(const PottsGame& game, ExpansionOptions options, std::span<const int> labels) {
  game.validate();
  options.validate();
  if (!labels.empty()) require_one_each(game.nodes(), labels.size(), "labels to start from");
  validate_classes(labels, game.classes(), 0, "first label");
  State& state = *state_;
  const auto classes = static_cast<int>(game.classes());
  std::span<const int> fixed = game.known;
  state.game = &game;
  state.layout.game = &game;
  if (options.settle) {
    state.layout.assign(game);
    state.settling.run(state.layout, game.unary.values, classes, game.known);
    fixed = state.settling.settled();
    if (labels.empty()) labels = state.settling.labels();
  }
  state.open.assign(state.layout, game.unary.values, classes, fixed);
  state.layout.assign(state.open.game);
  state.expansion.start(state.layout, state.open.game.unary.values, classes, state.open.own_labels(labels),
                        options.max_sweeps);
  state.labels.assign(fixed.begin(), fixed.end());
  state.labels.resize(game.nodes());
  state.open.write_labels(state.expansion.labels(), state.labels);
}

void AlphaExpansion::step(ExpansionMove* trace) {
  if (done()) return;
  State& state = *state_;
  const ClassLabelling& open_labels = state.expansion.labels();
  if (trace != nullptr) *trace = describe_move(state.open.game, open_labels, state.expansion.alpha());
  const int changed = state.expansion.step();
  if (changed > 0) state.open.write_labels(open_labels, state.labels);
  if (trace == nullptr) return;
  for (int& node : trace->nodes) {
    trace->cut.push_back(static_cast<Label>(open_labels[node] == trace->alpha));
    node = state.open.nodes[node];
  }
  trace->changed = changed;
  trace->labels = state.labels;
  trace->potential = unchecked::potential(*state.game, state.labels);
}

bool AlphaExpansion::done() const {
  return state_->expansion.done();
}

bool AlphaExpansion::converged() const {
  return state_->expansion.converged();
}

const ClassLabelling& AlphaExpansion::labels() const {
  return state_->labels;
}

const ClassLabelling& AlphaExpansion::solve(const PottsGame& game, ExpansionOptions options,
                                            std::span<const int> labels) {
  start(game, options, labels);
  while (!done()) step();
  return this->labels();
}

}  // namespace arcut
