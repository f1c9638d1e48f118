// Pictures of 16 bits a sample, brought to the 8 bits that segmentation takes.
#pragma once

#include <cstdint>
#include <optional>

#include "arcut/picture.hpp"

namespace arcut {

// Red, green, blue and alpha, 16 bits each.
using DeepPicture = Matrix<std::uint16_t>;

// As a viewer shows it.
ColourPicture to_bytes(const DeepPicture& deep);

// The range that the picture uses, spread over the 8 bits. Nothing if that range is half of all or more.
std::optional<ColourPicture> stretched(const DeepPicture& deep);

}  // namespace arcut
