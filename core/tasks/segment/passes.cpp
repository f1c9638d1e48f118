// Two classes take one minimum cut. With more, the same graphs and weights give each class its unaries
// against the rest, and alpha-expansion on one Potts game shares out the pixels.
#include "tasks/segment/passes.hpp"

#include <algorithm>
#include <limits>

#include "arcut/game/potts.hpp"
#include "tasks/graphs/stored_graph.hpp"

namespace arcut::pictures {
namespace {

// The game of one class against the rest.
Game game_of(const GraphExample& example, const SharedWeights& weights) {
  Game game{.known = example.known};
  weigh_example(example, {weights.node.size() - 1}, weights, game);
  return game;
}

// Joins the games of each class against the rest. Where two classes meet, the unary of one counts against the
// other. Halving both keeps their difference in the proportion to the edges that was learned.
template <class GameOfClass>
PottsGame joined_games(std::size_t nodes, std::size_t classes, const GameOfClass& game_of_class) {
  PottsGame potts{{nodes, classes}};
  for (std::size_t label = 0; label < classes; ++label) {
    Game game = game_of_class(label);
    for (std::size_t node = 0; node < nodes; ++node) potts.unary(node, label) = game.unary[node] / 2;
    potts.edges = std::move(game.edges);
  }
  return potts;
}

Labelling expand(const PottsGame& game) {
  const ClassLabelling labels = best_labelling(game);
  return {labels.begin(), labels.end()};
}

// The strokes of one class as the foreground, and all others as the background.
StrokeMap two_sides(StrokeMap marks, std::size_t object) {
  const int fore = 1 << object;
  for (Mark& mark : marks.values) {
    mark = ((mark & fore) != 0 ? kForeMark : 0) | ((mark & ~fore) != 0 ? kBackMark : 0);
  }
  return marks;
}

LabelMatrix two_sides(LabelMatrix cut, std::size_t object) {
  for (Label& label : cut.values) label = static_cast<Label>(label == static_cast<Label>(object));
  return cut;
}

// The share of the picture's frame on which each class has the highest unary.
std::vector<double> frame_shares(const PottsGame& game, const StrokeMap& shape) {
  std::vector<double> shares(game.classes());
  double frame = 0;
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    if (!on_frame(shape, node % shape.columns, node / shape.columns)) continue;
    const auto unaries = game.unary.row(node);
    ++shares[std::max_element(unaries.begin(), unaries.end()) - unaries.begin()];
    ++frame;
  }
  for (double& share : shares) share /= frame;
  return shares;
}

// The weights were learned for an object, and undervalue a background. So the background's unary
// becomes the negative of the likeliest object's, as it is with two classes.
void oppose_objects(PottsGame& game, std::size_t background) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    game.unary(node, background) = std::numeric_limits<double>::lowest();
    const auto unaries = game.unary.row(node);
    game.unary(node, background) = -*std::max_element(unaries.begin(), unaries.end());
  }
}

// Bars each object from its pieces that none of its strokes touches. Returns whether there were any.
bool bar_islands(PottsGame& game, const LabelMatrix& cut, const StrokeMap& marks, std::size_t background) {
  constexpr double kBarred = -1e3;
  bool found = false;
  for (std::size_t label = 0; label < game.classes(); ++label) {
    if (label == background) continue;
    const LabelMatrix whole = two_sides(cut, label);
    LabelMatrix kept = whole;
    drop_islands(kept, two_sides(marks, label));
    for (std::size_t node = 0; node < game.nodes(); ++node) {
      if (kept.values[node] == whole.values[node]) continue;
      game.unary(node, label) = kBarred;
      found = true;
    }
  }
  return found;
}

LabelMatrix expand_coarse(const CoarseGraph& graph, const SharedWeights& weights, const StrokeMap& marks,
                          const LabelMatrix& earlier) {
  PottsGame game = joined_games(marks.values.size(), count_classes(marks), [&](std::size_t label) {
    return game_of(graph.example(two_sides(marks, label), two_sides(earlier, label)), weights);
  });
  for (const Mark mark : marks.values) game.known.push_back(label_of_mark(mark));

  // Where several classes share the frame, as sky and ground do, none is the background of all the others.
  constexpr double kMostOfFrame = 2.0 / 3;
  const std::vector<double> shares = frame_shares(game, marks);
  const auto background =
      static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin());
  if (shares[background] > kMostOfFrame) oppose_objects(game, background);

  // A barred piece may go to another object that has no stroke there either.
  constexpr int kRounds = 4;
  LabelMatrix cut(marks.rows, marks.columns);
  for (int round = 0; round < kRounds; ++round) {
    cut.values = expand(game);
    if (!bar_islands(game, cut, marks, background)) break;
  }
  return cut;
}

}  // namespace

LabelMatrix cut_coarse(const CoarseGraph& graph, const SharedWeights& weights, const StrokeMap& marks,
                       const LabelMatrix& earlier) {
  if (count_classes(marks) > 2) return expand_coarse(graph, weights, marks, earlier);
  LabelMatrix cut(marks.rows, marks.columns);
  cut.values = best_labelling(game_of(graph.example(marks, earlier), weights));
  drop_islands(cut, marks);
  return cut;
}

Labelling cut_band(BandGraph& band, const SharedWeights& weights, std::size_t classes) {
  if (band.pixels.empty()) return {};
  const auto game_of_class = [&](std::size_t label) {
    return game_of(band.example(static_cast<Label>(label)), weights);
  };
  if (classes == 2) return best_labelling(game_of_class(1));
  PottsGame game = joined_games(band.pixels.size(), classes, game_of_class);
  game.known.assign(band.graph.known.begin(), band.graph.known.end());
  return expand(game);
}

}  // namespace arcut::pictures
