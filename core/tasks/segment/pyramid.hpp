// A photo and its strokes at falling sizes, down to the one at which the whole picture is cut.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/picture.hpp"

namespace arcut::pictures {

// Which strokes touch a pixel. A pixel of a smaller picture can hold both.
using StrokeMap = Matrix<std::uint8_t>;
inline constexpr std::uint8_t kBackMark = 1;
inline constexpr std::uint8_t kForeMark = 2;

inline Label label_of_mark(std::uint8_t mark) {
  return mark == kForeMark ? 1 : mark == kBackMark ? 0 : kUnknown;
}

struct Pyramid {
  // Transparent pixels are laid over white.
  explicit Pyramid(ColourPicture photo);

  // Throws Error unless the strokes fit the photo and are of both kinds.
  std::vector<StrokeMap> marks(const LabelMatrix& strokes) const;

  // The label that most of each pixel has.
  std::vector<LabelMatrix> masks(const LabelMatrix& mask) const;

  std::vector<ColourPicture> photos;  // the full size first
  std::vector<std::size_t> factors;   // from each to the next
};

}  // namespace arcut::pictures
