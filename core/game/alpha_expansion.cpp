// Alpha-expansion on a list of edges.
#include "arcut/game/potts.hpp"
#include "flow/lists/reweighed_flow.hpp"
#include "game/checks.hpp"
#include "game/expansion.hpp"
#include "game/unchecked.hpp"

namespace arcut {
namespace {

// Expansion describes the members.
struct ListLayout : ReweighedFlow {
  using Value = double;
  using Amount = double;

  struct Arc {
    int edge;
    int head;
    double weight;
    int sign;
  };

  void assign(const PottsGame& played) {
    game = &played;
    reset(played.nodes(), played.edges);
  }

  std::size_t edges() const { return game->edges.size(); }

  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    for (std::size_t edge = 0; const auto& [a, b, weight] : game->edges) visit(edge++, a, b, weight);
  }

  template <class Visit>
  void for_each_arc(int node, const Visit& visit) const {
    ReweighedFlow::for_each_arc(node, [&](int edge, int head, int sign) {
      visit(Arc{edge, head, game->edges[edge].weight, sign});
    });
  }

  template <class Weigh>
  void load_arcs(int node, const Weigh& weigh) {
    for_each_arc(node, [&](Arc arc) {
      const auto [capacity, outflow] = weigh(arc);
      load_arc(arc.edge, arc.head, arc.sign, capacity, outflow);
    });
  }

  const PottsGame* game = nullptr;
};

// The next move as a two-class game, on the nodes whose edges could outweigh their unaries against α.
ExpansionMove describe_move(const ListLayout& layout, const Expansion<ListLayout>& expansion) {
  constexpr int kOutside = -1;
  const PottsGame& game = *layout.game;
  const Distances distance = distances_of(game);
  const ClassLabelling& labels = expansion.labels();
  const int alpha = expansion.alpha();
  ExpansionMove move{alpha};
  std::vector<double>& gains = move.game.unary;
  std::vector<int> places(game.nodes(), kOutside);
  for (int node = 0; node < std::ssize(places); ++node) {
    if (expansion.is_fixed(node)) continue;
    const int own = labels[node];
    const double gain = game.unary(node, alpha) - game.unary(node, own);
    double most = gain;
    layout.for_each_arc(node, [&](ListLayout::Arc arc) {
      const int other = labels[arc.head];
      const double saved =
          expansion.is_fixed(arc.head) ? distance(own, other) - distance(alpha, other) : distance(own, alpha);
      most += saved * arc.weight;
    });
    if (most <= 0) continue;
    places[node] = static_cast<int>(move.nodes.size());
    move.nodes.push_back(node);
    gains.push_back(gain);
  }
  for (const auto& [a, b, weight] : game.edges) {
    const MoveTerms first(distance, labels[a], labels[b], alpha);
    const MoveTerms second(distance, labels[b], labels[a], alpha);
    const bool is_inside = places[a] != kOutside && places[b] != kOutside;
    const double lost = is_inside ? 0 : first.weight;  // the other end stays
    if (places[a] != kOutside) gains[places[a]] += (first.gain - lost) * weight / 2;
    if (places[b] != kOutside) gains[places[b]] += (second.gain - lost) * weight / 2;
    if (is_inside && weight > 0) move.game.edges.push_back({places[a], places[b], first.weight * weight / 2});
  }
  return move;
}

}  // namespace

struct AlphaExpansion::State {
  ListLayout layout;
  Expansion<ListLayout> expansion;
};

AlphaExpansion::AlphaExpansion() : state_(make_hidden<State>()) {}

void AlphaExpansion::start(const PottsGame& game, ExpansionOptions options, std::span<const int> labels) {
  game.validate();
  options.validate();
  if (!labels.empty()) require_one_each(game.nodes(), labels.size(), "labels to start from");
  validate_classes(labels, game.classes(), 0, "first label");
  auto& [layout, expansion] = *state_;
  layout.assign(game);
  expansion.start(layout, game.unary.values, distances_of(game), game.known, labels, options);
}

void AlphaExpansion::step(ExpansionMove* trace) {
  if (done()) return;
  auto& [layout, expansion] = *state_;
  if (trace != nullptr) *trace = describe_move(layout, expansion);
  const int changed = expansion.step();
  if (trace == nullptr) return;
  for (const int node : trace->nodes)
    trace->cut.push_back(static_cast<Label>(labels()[node] == trace->alpha));
  trace->changed = changed;
  trace->labels = labels();
  trace->potential = unchecked::potential(*layout.game, labels());
}

bool AlphaExpansion::done() const {
  return state_->expansion.done();
}

bool AlphaExpansion::converged() const {
  return state_->expansion.converged();
}

const ClassLabelling& AlphaExpansion::labels() const {
  return state_->expansion.labels();
}

const ClassLabelling& AlphaExpansion::solve(const PottsGame& game, ExpansionOptions options,
                                            std::span<const int> labels) {
  start(game, options, labels);
  while (!done()) step();
  return this->labels();
}

}  // namespace arcut
