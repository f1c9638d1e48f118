#include "arcut/deep_picture.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace arcut {
namespace {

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
