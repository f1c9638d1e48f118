// PNG and JPEG, from and to bytes.
#pragma once

#include <string>
#include <string_view>

#include "arcut/data/picture.hpp"

namespace arcut {

// A JPEG is turned upright as its Exif data says. Throws Error.
ColourPicture decode_picture(std::string_view bytes);

// A grey PNG that is white where the mask is 1.
std::string encode_mask(const LabelMatrix& mask);

// A PNG with all four channels.
std::string encode_picture(const ColourPicture& picture);

}  // namespace arcut
