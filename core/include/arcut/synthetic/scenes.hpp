#pragma once

#include <cstdint>

#include "arcut/tasks/segment.hpp"

namespace arcut {

// An object of several textured parts among clutter, with strokes as a person might draw them.
SegmentExample generate_scene(std::uint64_t seed);

}  // namespace arcut
