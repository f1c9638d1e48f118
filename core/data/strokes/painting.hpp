// The painted pixels of a picture, and the arithmetic of their colours.
#pragma once

#include <algorithm>
#include <vector>

#include "arcut/picture.hpp"

namespace arcut::painting {

// Colours closer than this are the same paint.
inline constexpr int kTolerance = 60;

inline int squared_distance(const Colour& a, const Colour& b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

inline bool alike(const Colour& a, const Colour& b) {
  return squared_distance(a, b) < kTolerance * kTolerance;
}

inline Colour colour_at(const ColourPicture& picture, std::size_t pixel) {
  const std::uint8_t* bytes = &picture.values[pixel * kPixelBytes];
  return {bytes[0], bytes[1], bytes[2]};
}

inline bool is_clear(const ColourPicture& picture, std::size_t pixel) {
  return picture.values[pixel * kPixelBytes + 3] < 64;
}

class ColourCount {
 public:
  void add(const Colour& colour, std::uint64_t weight = 1) {
    Bin& bin = bins_[colour[0] / 16 * 256 + colour[1] / 16 * 16 + colour[2] / 16];
    bin.weight += weight;
    for (int c = 0; c < 3; ++c) bin.sum[c] += weight * colour[c];
  }

  std::optional<Colour> commonest() const {
    const Bin& bin = *std::max_element(bins_.begin(), bins_.end(),
                                       [](const Bin& a, const Bin& b) { return a.weight < b.weight; });
    if (bin.weight == 0) return std::nullopt;
    const auto mean = [&](int c) {
      return static_cast<std::uint8_t>((bin.sum[c] + bin.weight / 2) / bin.weight);
    };
    return Colour{mean(0), mean(1), mean(2)};
  }

 private:
  struct Bin {
    std::uint64_t weight = 0;
    std::array<std::uint64_t, 3> sum{};
  };
  std::vector<Bin> bins_ = std::vector<Bin>(4096);
};

// A pixel that differs from what lay under it. On a transparent canvas nothing did, so `under` is its colour.
struct Dab {
  std::uint32_t pixel;
  Colour colour;
  Colour under;

  // The squared distance from the nearest blend that holds from `least` to `most` of the ink.
  int miss(const Colour& ink, double least, double most) const {
    if (under == colour) return squared_distance(colour, ink);
    double along = 0;
    for (int c = 0; c < 3; ++c) along += (colour[c] - under[c]) * (ink[c] - under[c]);
    const int length = std::max(squared_distance(ink, under), 1);
    const double share = std::clamp(along / length, least, most);
    return static_cast<int>(squared_distance(colour, under) - 2 * share * along + share * share * length);
  }

  bool could_be(const Colour& ink) const { return miss(ink, 0, 1.2) < kTolerance * kTolerance; }
};

struct Inks {
  std::vector<Colour> colours;  // in rising order
  LabelMatrix labels;           // an ink or kUnknown for each pixel
  Notes notes;
};

// Tells apart the inks of a picture that may have many.
// Where there are plainly two inks or fewer, it may find none. Throws Error if the paint is translucent.
Inks separate_inks(const std::vector<Dab>& dabs, const ColourPicture& painted);

// Reads strokes that are stored as a class index a pixel, in a grey picture.
// Gives nothing if the picture is painted in colours instead. Throws Error if it is unclear what marks no
// stroke.
std::optional<Strokes> find_index_strokes(const ColourPicture& painted, const ColourPicture& photo,
                                          const StrokeColours& named);

}  // namespace arcut::painting
