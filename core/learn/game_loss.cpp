#include "arcut/learn/game_loss.hpp"

#include "game/grid_edges.hpp"
#include "learn/cutting_planes/example_loss.hpp"

namespace arcut {
namespace {

// The game is valid.
GameLoss loss_of(WeighedGame game, std::span<const int> labels) {
  // An attack improves on the last, and a few leave little to gain.
  constexpr int kMostAttacks = 10;
  require_one_each(game.unary.size() / game.terms(), labels.size(), "labels");
  validate_classes(labels, game.classes, kUnknown, "label");
  const bool is_exact = game.classes == 2;
  ExampleLoss example(is_exact ? grid_cut_adversary() : expansion_adversary());
  example.game = std::move(game);
  example.set_labels(Labelling(labels.begin(), labels.end()));
  GameLoss best;
  for (int attack = 0; attack < (is_exact ? 1 : kMostAttacks); ++attack) {
    const double value = example.attack(Loss::kArc, 0).loss;
    if (attack > 0 && value <= best.value) break;
    best = {value, std::move(example.by_unary), std::move(example.by_weight)};
  }
  return best;
}

GameLoss loss_in_rows(const PottsGame& game, std::span<const int> labels,
                      const std::vector<std::size_t>& shape) {
  game.validate();
  require_potts(game.pairwise.values.size());
  if (game.classes() > kMaxGraphClasses)
    throw Error("a loss takes at most " + std::to_string(kMaxGraphClasses) + " classes");
  if (game.classes() > 2) {
    const Game runs{game.unary.values, game.edges, {game.known.begin(), game.known.end()}};
    return loss_of({runs, game.classes(), shape}, labels);
  }
  // Two classes count only by the difference of their unaries.
  GameLoss result = loss_of({two_class_game(game), 2, shape}, labels);
  for (const double slope : std::exchange(result.by_unary, {}))
    result.by_unary.insert(result.by_unary.end(), {-slope, slope});
  return result;
}

}  // namespace

GameLoss loss(const Game& game, std::span<const int> labels) {
  game.validate();
  return loss_of({game}, labels);
}

GameLoss loss(const PottsGame& game, std::span<const int> labels) {
  return loss_in_rows(game, labels, {});
}

GameLoss grid_loss(const Grid<double>& grid, std::span<const int> labels) {
  const Lattice lattice = lattice_of(grid.shape, grid.diagonals);
  const std::size_t cells = lattice.cells();
  const std::size_t terms = checked_terms(grid, lattice);
  require_potts(grid.pairwise.size());
  const std::span<const int> known = grid.known;
  const auto directions = directions_of(grid, lattice);
  validate_weights<double>(directions, lattice, 0, lattice.cells());

  std::vector<std::size_t> starts{0};
  for (const std::span<const double> weights : grid.weights) starts.push_back(starts.back() + weights.size());
  std::vector<Edge> edges;
  std::vector<std::size_t> sources;  // the place of each edge's weight among all the grid's
  for_each_grid_edge(lattice, [&](unsigned direction, int cell, int neighbour) {
    edges.push_back({cell, neighbour, directions[direction].capacity(cell)});
    sources.push_back(starts[direction % grid.weights.size()] + (cell & directions[direction].mask));
  });

  const auto shape = grid.diagonals ? std::vector<std::size_t>() : grid.shape;
  GameLoss result;
  if (terms == 1) {
    Game game{{grid.unary.begin(), grid.unary.end()}, std::move(edges), {known.begin(), known.end()}};
    game.validate();
    result = loss_of({std::move(game), 2, shape}, labels);
  } else {
    PottsGame game{{cells, terms}, std::move(edges), {known.begin(), known.end()}};
    game.unary.values.assign(grid.unary.begin(), grid.unary.end());
    result = loss_in_rows(game, labels, shape);
  }
  const std::vector<double> by_edge = std::exchange(result.by_weights, std::vector<double>(starts.back()));
  for (std::size_t id = 0; id < by_edge.size(); ++id) result.by_weights[sources[id]] += by_edge[id];
  return result;
}

}  // namespace arcut
