// A model's passes: some cuts of the whole small photo, then one set of weights for every band.
#pragma once

#include "arcut/tasks/segment_model.hpp"
#include "tasks/segment/band_graph.hpp"
#include "tasks/segment/coarse_graph.hpp"

namespace arcut::pictures {

inline constexpr std::size_t kCoarsePasses = 2;

// These take any number of classes. The last node weight is the intercept.

// `earlier` is the cut of the pass before, or empty.
LabelMatrix cut_coarse(const CoarseGraph& graph, const SharedWeights& weights, const StrokeMap& marks,
                       const LabelMatrix& earlier);

// A label for each of the band's pixels.
Labelling cut_band(BandGraph& band, const SharedWeights& weights, std::size_t classes);

}  // namespace arcut::pictures
