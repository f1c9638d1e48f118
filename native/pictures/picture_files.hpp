// PNG and JPEG, from and to bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arcut/picture.hpp"

namespace arcut {

struct Photo {
  ColourPicture plain;                     // as a viewer shows it
  std::optional<ColourPicture> stretched;  // of 16 bits whose range is narrow: that range, spread over the 8
};

// Turned upright as its Exif data says. Throws Error.
Photo decode_photo(std::string_view bytes);

// Never stretched, for strokes and masks, whose colours have fixed meanings.
ColourPicture decode_picture(std::string_view bytes);

// A grey PNG that is white where the mask is 1.
std::string encode_mask(const LabelMatrix& mask);

// A PNG with all four channels.
std::string encode_picture(const ColourPicture& picture);

}  // namespace arcut
