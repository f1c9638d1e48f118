// Two classes take one minimum cut. With more, the same graphs and weights give each class its evidence
// against the rest, and alpha-expansion on one Potts game shares out the pixels.
#include "tasks/segment/passes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "arcut/game/potts.hpp"

namespace arcut::pictures {
namespace {

double weighed(std::span<const float> features, const std::vector<double>& weights) {
  return std::inner_product(features.begin(), features.end(), weights.begin(), 0.0);
}

std::vector<Edge> weighed_edges(const GraphExample& graph, const SharedWeights& weights) {
  std::vector<Edge> edges(graph.edges.size());
  for (std::size_t id = 0; id < graph.edges.size(); ++id) {
    const auto [a, b] = graph.edges[id];
    edges[id] = {a, b, weighed(graph.edge_features.row(id), weights.edge)};
  }
  return edges;
}

Labelling cut_two_classes(const GraphExample& graph, const Matrix<float>& features,
                          const SharedWeights& weights) {
  Game game{std::vector<double>(features.rows), weighed_edges(graph, weights), graph.known};
  for (std::size_t node = 0; node < features.rows; ++node) {
    game.unary[node] = weights.node.back() + weighed(features.row(node), weights.node);
  }
  return best_labelling(game);
}

// Where two classes meet, the evidence for one is evidence against the other. Halving both keeps their
// difference in the proportion to the edges that was learned.
constexpr double kHalf = 0.5;

void set_evidence(PottsGame& game, std::size_t label, const Matrix<float>& features,
                  const SharedWeights& weights) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    game.unary(node, label) = kHalf * (weights.node.back() + weighed(features.row(node), weights.node));
  }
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

// The share of the picture's frame on which each class has the most evidence.
std::vector<double> frame_shares(const PottsGame& game, const StrokeMap& shape) {
  std::vector<double> shares(game.classes());
  double frame = 0;
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    if (!on_frame(shape, node % shape.columns, node / shape.columns)) continue;
    const auto evidence = game.unary.row(node);
    ++shares[std::max_element(evidence.begin(), evidence.end()) - evidence.begin()];
    ++frame;
  }
  for (double& share : shares) share /= frame;
  return shares;
}

// The weights were learned for an object, and undervalue a background. So the evidence for the background
// becomes the evidence against the likeliest object, as it is with two classes.
void oppose_objects(PottsGame& game, std::size_t background) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    game.unary(node, background) = std::numeric_limits<double>::lowest();
    const auto evidence = game.unary.row(node);
    game.unary(node, background) = -*std::max_element(evidence.begin(), evidence.end());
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
  PottsGame game{{marks.values.size(), count_classes(marks)}, weighed_edges(graph.edges(), weights), {}};
  for (const Mark mark : marks.values) game.known.push_back(label_of_mark(mark));
  for (std::size_t label = 0; label < game.classes(); ++label) {
    const GraphExample example = graph.example(two_sides(marks, label), two_sides(earlier, label));
    set_evidence(game, label, example.node_features, weights);
  }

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
  const GraphExample example = graph.example(marks, earlier);
  LabelMatrix cut(marks.rows, marks.columns);
  cut.values = cut_two_classes(example, example.node_features, weights);
  drop_islands(cut, marks);
  return cut;
}

Labelling cut_band(const BandGraph& band, const SharedWeights& weights, std::size_t classes) {
  if (band.pixels.empty()) return {};
  if (classes == 2) return cut_two_classes(band.graph, band.node_features(1), weights);
  const Labelling& known = band.graph.known;
  PottsGame game{{known.size(), classes}, weighed_edges(band.graph, weights), {known.begin(), known.end()}};
  for (std::size_t label = 0; label < classes; ++label) {
    set_evidence(game, label, band.node_features(static_cast<Label>(label)), weights);
  }
  return expand(game);
}

}  // namespace arcut::pictures
