// Landmarks that give no row away: the centres of small groups of near rows, by microaggregation
// (Domingo-Ferrer and Mateo-Sanz, IEEE TKDE 2002). No two groups share a row, because overlapping means could
// be solved for their rows.
#pragma once

#include <cstdint>

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

// At most `most` points, in a random order. Each is the mean of three different rows. Where that makes too
// few, points on the axes or drawn around the columns' means are added.
FeatureMatrix group_centres(const FeatureMatrix& rows, std::size_t most, std::uint64_t seed,
                            const ParallelFor& parallel = serial_for);

}  // namespace arcut
