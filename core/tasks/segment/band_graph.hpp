// Carries a cut to the next larger picture. Only a band along its outline is cut again.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/graph_example.hpp"
#include "tasks/segment/pyramid.hpp"

namespace arcut::pictures {

class BandGraph {
 public:
  static constexpr std::size_t kNodeFeatures = 3;
  static constexpr std::size_t kEdgeFeatures = 3;

  // `cut` labels `small`, which is `photo` shrunk by `factor`. The marks are the photo's. The pictures and
  // the cut must outlast the graph.
  BandGraph(const ColourPicture& photo, const StrokeMap& marks, std::size_t factor,
            const ColourPicture& small, const LabelMatrix& cut);

  // Gives the graph the node features of one class against the rest.
  const GraphExample& example(Label object);

  GraphExample graph;                 // its rim is known
  std::vector<std::uint32_t> pixels;  // of each node
  LabelMatrix enlarged;               // the cut, pixel for pixel

 private:
  const ColourPicture& photo_;
  const ColourPicture& small_;
  const LabelMatrix& cut_;
  std::size_t factor_;
  LabelMatrix zones_;
};

}  // namespace arcut::pictures
