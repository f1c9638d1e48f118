#include "arcut/picture.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "arcut/deep_picture.hpp"
#include "arcut/error.hpp"
#include "arcut/limits.hpp"

namespace arcut {
namespace {

std::string size_text(std::size_t width, std::size_t height) {
  return std::to_string(width) + " x " + std::to_string(height) + " pixels";
}

constexpr std::size_t kAlpha = 3;
constexpr int kWhite = 0xffff;

struct Exposure {
  int black = 0;
  int white = kWhite;
};

// The range of the visible samples, without those that lie far outside the middle 98%, as hot pixels do. It
// is one for all three colours, so that hues stay.
Exposure used_range(const DeepPicture& deep) {
  std::vector<std::size_t> at_most(kWhite + 1);
  for (std::size_t pixel = 0; pixel < deep.values.size(); pixel += kPixelBytes) {
    if (deep.values[pixel + kAlpha] == 0) continue;
    for (std::size_t colour = 0; colour < kAlpha; ++colour) ++at_most[deep.values[pixel + colour]];
  }
  std::partial_sum(at_most.begin(), at_most.end(), at_most.begin());
  const std::size_t samples = at_most.back();
  if (samples == 0) return {};
  const auto sorted = [&](std::size_t index) {
    return static_cast<int>(std::upper_bound(at_most.begin(), at_most.end(), index) - at_most.begin());
  };
  const int low = sorted(samples / 100);
  const int high = sorted(samples - 1 - samples / 100);
  const int margin = (high - low) / 2 + 1;
  return {std::max(sorted(0), low - margin), std::min(sorted(samples - 1), high + margin)};
}

ColourPicture spread(const DeepPicture& deep, Exposure colours) {
  ColourPicture picture(deep.rows, deep.columns);
  for (std::size_t sample = 0; sample < deep.values.size(); ++sample) {
    const auto [black, white] = sample % kPixelBytes == kAlpha ? Exposure{} : colours;
    const int above_black = std::clamp<int>(deep.values[sample], black, white) - black;
    const int width = white - black;
    picture.values[sample] = static_cast<std::uint8_t>((255 * above_black + width / 2) / width);
  }
  return picture;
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

ColourPicture to_bytes(const DeepPicture& deep) {
  return spread(deep, {});
}

std::optional<ColourPicture> stretched(const DeepPicture& deep) {
  const Exposure used = used_range(deep);
  const int width = used.white - used.black;
  if (width <= 0 || width >= kWhite / 2) return std::nullopt;
  return spread(deep, used);
}

}  // namespace arcut
