// A model's passes: some cuts of the whole small photo, then one set of weights for every band.
#pragma once

#include "arcut/tasks/segment_model.hpp"
#include "tasks/segment/band_graph.hpp"
#include "tasks/segment/coarse_graph.hpp"

namespace arcut::pictures {

inline constexpr std::size_t kCoarsePasses = 2;

// The last node weight is the intercept.
Labelling cut_example(const GraphExample& example, const SharedWeights& weights);

LabelMatrix cut_coarse(const GraphExample& example, const SharedWeights& weights, const StrokeMap& marks);

}  // namespace arcut::pictures
