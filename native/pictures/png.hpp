#pragma once

#include <string_view>

#include "pictures/picture_files.hpp"

namespace arcut {

Photo decode_png(std::string_view bytes);

std::optional<StoredIndices> decode_png_indices(std::string_view bytes);

}  // namespace arcut
