#pragma once

#include <string_view>

#include "arcut/picture.hpp"

namespace arcut {

ColourPicture decode_jpeg(std::string_view bytes);

}  // namespace arcut
