#pragma once

#include <span>
#include <vector>

#include "arcut/game/potts.hpp"
#include "game/dynamic_cut.hpp"

namespace arcut {

// Hands an edge to a fixed node over to the other end's evidence. It is charged to the other classes, not
// credited to this one, so that a huge weight cancels nothing.
inline void charge_for_differing(std::span<double> evidence, int fixed, double weight) {
  for (int label = 0; label < std::ssize(evidence); ++label) {
    if (label != fixed) fold_edge(evidence[label], -weight);
  }
}

// The game on the nodes whose class is not fixed.
struct OpenGame {
  template <class Layout>
  void assign(const Layout& layout, std::span<const typename Layout::Value> unary, std::size_t classes,
              std::span<const int> fixed) {
    constexpr int kFixed = -1;
    std::vector<int> places(unary.size() / classes, kFixed);
    nodes.clear();
    game.edges.clear();
    game.unary.values.clear();
    for (std::size_t node = 0; node < places.size(); ++node) {
      if (!fixed.empty() && fixed[node] != kUnknown) continue;
      places[node] = static_cast<int>(nodes.size());
      nodes.push_back(static_cast<int>(node));
      const auto row = unary.subspan(node * classes, classes);
      game.unary.values.insert(game.unary.values.end(), row.begin(), row.end());
    }
    game.unary.rows = nodes.size();
    game.unary.columns = classes;
    layout.for_each_edge([&](std::size_t, int a, int b, double weight) {
      if (weight == 0 || (places[a] == kFixed && places[b] == kFixed)) return;
      if (places[a] == kFixed) return charge_for_differing(game.unary.row(places[b]), fixed[a], weight);
      if (places[b] == kFixed) return charge_for_differing(game.unary.row(places[a]), fixed[b], weight);
      game.edges.push_back({places[a], places[b], weight});
    });
  }

  // Picks this game's nodes out of a labelling of the whole graph. An empty labelling stays empty.
  ClassLabelling own_labels(std::span<const int> all) const {
    ClassLabelling own;
    if (all.empty()) return own;
    for (const int node : nodes) own.push_back(all[node]);
    return own;
  }

  void write_labels(std::span<const int> own, ClassLabelling& all) const {
    for (std::size_t place = 0; place < own.size(); ++place) all[nodes[place]] = own[place];
  }

  std::vector<int> nodes;
  PottsGame game;
};

}  // namespace arcut
