#include "arcut/picture.hpp"

#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"

namespace arcut {
namespace {

std::string size_text(std::size_t width, std::size_t height) {
  return std::to_string(width) + " x " + std::to_string(height) + " pixels";
}

}  // namespace

void require_picture_size(std::size_t width, std::size_t height) {
  if (width > 0 && height > 0 && width <= kMaxPixels / height) return;
  throw Error("a picture must have from 1 to " + std::to_string(kMaxPixels) + " pixels, not " +
              size_text(width, height));
}

void validate_picture(const ColourPicture& picture) {
  require_picture_size(width_of(picture), picture.rows);
  if (picture.columns % kPixelBytes != 0 || picture.values.size() != picture.rows * picture.columns) {
    throw Error("a picture needs four bytes for each pixel");
  }
}

void require_same_size(std::size_t width, std::size_t height, const ColourPicture& photo, const char* what) {
  if (width == width_of(photo) && height == photo.rows) return;
  throw Error("the photo has " + size_text(width_of(photo), photo.rows) + " but the " + what + " " +
              size_text(width, height) + "; they must be the same size");
}

std::string colour_text(const Colour& colour) {
  std::string text = "#";
  for (const std::uint8_t byte : colour)
    text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return text;
}

LabelMatrix find_mask(const ColourPicture& picture) {
  validate_picture(picture);
  LabelMatrix mask(picture.rows, width_of(picture));
  for (std::size_t pixel = 0; pixel < mask.values.size(); ++pixel) {
    const std::uint8_t* bytes = &picture.values[pixel * kPixelBytes];
    const int light = std::max({bytes[0], bytes[1], bytes[2]}) * bytes[3] / 255;
    mask.values[pixel] = light < 64 ? 0 : light >= 192 ? 1 : kUnknown;
  }
  return mask;
}

}  // namespace arcut
