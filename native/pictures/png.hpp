#pragma once

#include <string_view>

#include "pictures/picture_files.hpp"

namespace arcut {

Photo decode_png(std::string_view bytes);

// Strokes or a mask. Class indices stay as they are stored, whatever gamma the file declares.
ColourPicture decode_png_marks(std::string_view bytes);

std::optional<StoredIndices> decode_png_indices(std::string_view bytes);

}  // namespace arcut
