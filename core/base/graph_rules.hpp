#pragma once

namespace arcut {

inline constexpr const char* kNegativeEdgeFeature =
    "an edge feature cannot be negative: it could make the edge's weight negative, and then the best "
    "labelling "
    "would not be a minimum cut";

}  // namespace arcut
