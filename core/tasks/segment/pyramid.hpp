// A photo and its strokes at falling sizes, down to the one at which the whole picture is cut.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "arcut/picture.hpp"

namespace arcut::pictures {

// Which strokes touch a pixel, a bit for each class. A pixel of a smaller picture can hold several.
using Mark = std::uint16_t;
using StrokeMap = Matrix<Mark>;
inline constexpr Mark kBackMark = 1;
inline constexpr Mark kForeMark = 2;

inline Label label_of_mark(Mark mark) {
  return std::has_single_bit(mark) ? static_cast<Label>(std::countr_zero(mark)) : kUnknown;
}

// One more than the highest class that has a stroke.
std::size_t count_classes(const StrokeMap& marks);

struct Pyramid {
  // Transparent pixels are laid over white.
  explicit Pyramid(ColourPicture photo);

  // Throws Error unless the strokes fit the photo and leave out no class, of two at least.
  std::vector<StrokeMap> marks(const LabelMatrix& strokes) const;

  // The label that most of each pixel has.
  std::vector<LabelMatrix> masks(const LabelMatrix& mask) const;

  std::vector<ColourPicture> photos;  // the full size first
  std::vector<std::size_t> factors;   // from each to the next
};

}  // namespace arcut::pictures
