// Pictures of 16 bits a sample, brought to the 8 bits that segmentation takes.
#pragma once

#include <cstdint>
#include <optional>

#include "arcut/picture.hpp"

namespace arcut {

// Red, green, blue and alpha, 16 bits each.
using DeepPicture = Matrix<std::uint16_t>;

// Maps the whole range of 16 bits onto 8, as a viewer shows the picture.
ColourPicture to_bytes(const DeepPicture& deep);

// Spreads the range that the picture uses, stray values aside, over the 8 bits. Gives nothing if it uses half
// of the whole range or more.
std::optional<ColourPicture> stretched(const DeepPicture& deep);

}  // namespace arcut
