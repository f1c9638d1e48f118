// The graph of a whole, small photo. Its nodes weigh colours and distances from the strokes, and its edges
// contrast.
//
// A node's features are how much likelier its colour and its texture are in the foreground, the cut of the
// pass before, and its nearness to the foreground strokes by six geodesic distances. Each distance is taken
// against the background strokes, and again with the frame as background too.
#pragma once

#include <vector>

#include "arcut/graph_example.hpp"
#include "tasks/segment/colour_space.hpp"
#include "tasks/segment/geodesic.hpp"
#include "tasks/segment/pyramid.hpp"

namespace arcut::pictures {

class CoarseGraph {
 public:
  static constexpr std::size_t kNodeFeatures = 18;
  static constexpr std::size_t kEdgeFeatures = 5;

  explicit CoarseGraph(const ColourPicture& photo);

  // Colours are learned from the strokes, and from the `earlier` cut unless it is empty.
  GraphExample example(const StrokeMap& marks, const LabelMatrix& earlier) const;

 private:
  std::vector<ColourSpace> spaces_;
  StepPlanes lengths_;
  StepPlanes changes_;   // of colour, in units of the photo's mean change
  StepPlanes outlines_;  // the change that stands out from the texture around it
  StepPlanes tints_;     // the change that shading does not explain
  GraphExample edges_;
};

inline bool on_frame(const StrokeMap& marks, std::size_t x, std::size_t y) {
  return x == 0 || y == 0 || x + 1 == marks.columns || y + 1 == marks.rows;
}

// Clears each piece of foreground that no stroke touches.
void drop_islands(LabelMatrix& cut, const StrokeMap& marks);

}  // namespace arcut::pictures
