// The decoder of each format, and Exif's orientation, which JPEG and PNG both may carry.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "pictures/picture_files.hpp"

namespace arcut {

ColourPicture decode_jpeg(std::string_view bytes);

inline bool is_png(std::string_view bytes) {
  return bytes.starts_with("\x89PNG");
}

Photo decode_png(std::string_view bytes);

inline constexpr int kUpright = 1;

// The code from 1 to 8, if the block has one. A block begins with "Exif" and two zeros.
std::optional<int> exif_orientation(std::span<const std::uint8_t> block);

// Turns and mirrors the picture as the orientation code says.
ColourPicture upright(ColourPicture stored, int code);

}  // namespace arcut
