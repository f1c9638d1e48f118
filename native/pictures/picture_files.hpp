// PNG and JPEG, from and to bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arcut/picture.hpp"

namespace arcut {

struct Photo {
  ColourPicture plain;                     // in 8 bits
  std::optional<ColourPicture> stretched;  // if a 16-bit file uses a narrow range, that range in 8 bits
};

// Turned upright as its Exif data says. A declared gamma is not applied: it would change class indices.
// Throws Error.
Photo decode_photo(std::string_view bytes);

// For strokes and masks, whose colours have fixed meanings, and so are never stretched.
inline ColourPicture decode_picture(std::string_view bytes) {
  return decode_photo(bytes).plain;
}

// What a grey or palette PNG stores, before its depth or palette make colours of it.
struct StoredIndices {
  ColourPicture greys;          // each index as an opaque grey; 16-bit white is 255
  std::vector<Colour> palette;  // empty in a grey file
};

// Nothing for any other file, or for one with values above 255. Turned upright. Throws Error.
std::optional<StoredIndices> decode_indices(std::string_view bytes);

// A palette PNG, or a grey one if the palette is empty.
std::string encode_indices(const Matrix<std::uint8_t>& indices, const std::vector<Colour>& palette);

// A grey PNG that is white where the mask is 1.
std::string encode_mask(const LabelMatrix& mask);

// A PNG with all four channels.
std::string encode_picture(const ColourPicture& picture);

}  // namespace arcut
