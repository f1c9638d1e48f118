// Exif's orientation, which JPEG and PNG both may carry.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "arcut/picture.hpp"

namespace arcut {

inline constexpr int kUpright = 1;

// The code from 1 to 8, if the block has one. A block begins with "Exif" and two zeros.
std::optional<int> exif_orientation(std::span<const std::uint8_t> block);

ColourPicture upright(ColourPicture stored, int code);

}  // namespace arcut
