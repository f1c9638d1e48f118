#include <cmath>

#include "arcut/error.hpp"
#include "arcut/tasks/segment.hpp"
#include "tasks/segment/passes.hpp"

namespace arcut {

using pictures::BandGraph;
using pictures::CoarseGraph;
using pictures::kCoarsePasses;

SegmentModel default_segment_model() {
  return std::get<SegmentModel>(read_model(
#include "default_segment_model.inc"
      ));
}

void SegmentModel::validate() const {
  if (passes.size() != kCoarsePasses + 1) {
    throw Error("a segmentation model needs " + std::to_string(kCoarsePasses + 1) + " passes");
  }
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    const auto& [node, edge] = passes[pass];
    const bool coarse = pass < kCoarsePasses;
    const std::size_t nodes = 1 + (coarse ? CoarseGraph::kNodeFeatures : BandGraph::kNodeFeatures);
    const std::size_t edges = coarse ? CoarseGraph::kEdgeFeatures : BandGraph::kEdgeFeatures;
    if (node.size() != nodes || edge.size() != edges ||
        !std::all_of(node.begin(), node.end(), [](double weight) { return std::abs(weight) < 1e30; }) ||
        !std::all_of(edge.begin(), edge.end(), [](double weight) { return weight >= 0 && weight < 1e30; })) {
      throw Error("pass " + std::to_string(pass + 1) + " of a segmentation model needs " +
                  std::to_string(nodes) + " finite node weights, and " + std::to_string(edges) +
                  " edge weights of 0 or more");
    }
  }
}

struct Segmenter::State {
  State(ColourPicture photo, SegmentModel chosen)
      : model(std::move(chosen)), pyramid(std::move(photo)), coarse(pyramid.photos.back()) {}

  SegmentModel model;
  pictures::Pyramid pyramid;
  CoarseGraph coarse;
};

Segmenter::Segmenter(ColourPicture photo, SegmentModel model)
    : state_(make_hidden<State>(std::move(photo), std::move(model))) {
  state_->model.validate();
}

LabelMatrix Segmenter::cut(const LabelMatrix& strokes) {
  const auto& [model, pyramid, coarse] = *state_;
  const std::vector<pictures::StrokeMap> marks = pyramid.marks(strokes);
  const std::size_t classes = pictures::count_classes(marks.back());
  LabelMatrix cut;
  for (std::size_t pass = 0; pass < kCoarsePasses; ++pass) {
    cut = pictures::cut_coarse(coarse, model.passes[pass], marks.back(), cut);
  }
  for (std::size_t level = pyramid.factors.size(); level-- > 0;) {
    BandGraph band(pyramid.photos[level], marks[level], pyramid.factors[level], pyramid.photos[level + 1],
                   cut);
    const Labelling labels = pictures::cut_band(band, model.passes.back(), classes);
    cut = std::move(band.enlarged);
    for (std::size_t node = 0; node < labels.size(); ++node) cut.values[band.pixels[node]] = labels[node];
  }
  return cut;
}

double wrong_share(const LabelMatrix& found, const LabelMatrix& mask) {
  if (found.rows != mask.rows || found.values.size() != mask.values.size()) {
    throw Error("the two masks differ in size");
  }
  std::size_t scored = 0;
  std::size_t wrong = 0;
  for (std::size_t pixel = 0; pixel < mask.values.size(); ++pixel) {
    if (mask.values[pixel] == kUnknown) continue;
    ++scored;
    wrong += static_cast<std::size_t>(found.values[pixel] != mask.values[pixel]);
  }
  return static_cast<double>(wrong) / static_cast<double>(std::max<std::size_t>(scored, 1));
}

}  // namespace arcut
