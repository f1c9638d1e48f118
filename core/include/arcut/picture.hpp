// Pictures as pixels, and what a user has painted on them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "arcut/matrix.hpp"

namespace arcut {

// Rows of pixels, each pixel four bytes: red, green, blue and alpha.
using ColourPicture = Matrix<std::uint8_t>;
inline constexpr std::size_t kPixelBytes = 4;

using Colour = std::array<std::uint8_t, 3>;

// "#rrggbb"
std::string colour_text(const Colour& colour);

inline std::size_t width_of(const ColourPicture& picture) {
  return picture.columns / kPixelBytes;
}

// Throws Error unless the size is from 1 to kMaxPixels pixels.
void require_picture_size(std::size_t width, std::size_t height);

// Throws Error unless the bytes fit the shape.
void validate_picture(const ColourPicture& picture);

// Throws Error unless the "strokes" or the "mask" have the photo's size.
void require_same_size(std::size_t width, std::size_t height, const ColourPicture& photo, const char* what);

// What is left empty is worked out from the picture, where that is beyond doubt.
struct StrokeColours {
  std::optional<Colour> foreground;
  std::optional<Colour> background;

  ARCUT_FIELDS(foreground, background)
};

struct Strokes {
  LabelMatrix labels;  // 1 for foreground, 0 for background, kUnknown where nothing is painted
  Colour foreground{};
  Colour background{};

  ARCUT_FIELDS(labels, foreground, background)
};

// The strokes lie on a transparent or plain canvas, or on a copy of the photo. Throws Error if the sizes
// differ, or if there are not two colours.
Strokes find_strokes(const ColourPicture& painted, const ColourPicture& photo,
                     const StrokeColours& colours = {});

// White is 1, black is 0, and a middling grey is kUnknown.
LabelMatrix find_mask(const ColourPicture& picture);

}  // namespace arcut
