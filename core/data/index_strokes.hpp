// Strokes stored as a class index a pixel, in a grey picture.
#pragma once

#include <optional>

#include "arcut/picture.hpp"

namespace arcut::painting {

// Nothing if the picture is painted in colours instead. Throws Error if it is unclear what marks no stroke.
std::optional<Strokes> find_index_strokes(const ColourPicture& painted, const ColourPicture& photo,
                                          const StrokeColours& named);

}  // namespace arcut::painting
