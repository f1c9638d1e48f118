// The passes for three classes or more. The two-class graphs and weights give each class its evidence against
// the rest, and alpha-expansion on one Potts game shares out the pixels.
#pragma once

#include "tasks/segment/passes.hpp"

namespace arcut::pictures {

// `earlier` is the cut of the pass before, or empty.
LabelMatrix expand_coarse(const CoarseGraph& graph, const SharedWeights& weights, const StrokeMap& marks,
                          const LabelMatrix& earlier);

Labelling expand_band(const BandGraph& band, const SharedWeights& weights, std::size_t classes);

}  // namespace arcut::pictures
