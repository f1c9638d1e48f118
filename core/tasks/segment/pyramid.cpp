#include "tasks/segment/pyramid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "arcut/error.hpp"

namespace arcut::pictures {
namespace {

// About this many pixels are cut as a whole. Keeping it fixed lets one set of weights serve every size.
constexpr double kCoarsePixels = 14000;

// Folds each square of factor × factor pixels into one. finish(sum, pixels) gives its value.
template <std::size_t kChannels, class T, class Add, class Finish>
Matrix<T> shrunk(const Matrix<T>& large, std::size_t factor, const Add& add, const Finish& finish) {
  const std::size_t width = large.columns / kChannels;
  Matrix<T> small((large.rows + factor - 1) / factor, (width + factor - 1) / factor * kChannels);
  std::vector<int> sums(large.columns);
  for (std::size_t y = 0; y < small.rows; ++y) {
    std::fill(sums.begin(), sums.end(), 0);
    const std::size_t lines = std::min(factor, large.rows - y * factor);
    for (std::size_t line = 0; line < lines; ++line) {
      const T* from = &large(y * factor + line, 0);
      for (std::size_t k = 0; k < sums.size(); ++k) sums[k] = add(sums[k], from[k]);
    }
    T* to = &small(y, 0);
    for (std::size_t x = 0; x < width; x += factor) {
      const std::size_t across = std::min(factor, width - x);
      for (std::size_t channel = 0; channel < kChannels; ++channel) {
        int sum = 0;
        for (std::size_t k = 0; k < across; ++k) sum = add(sum, sums[(x + k) * kChannels + channel]);
        *to++ = static_cast<T>(finish(sum, static_cast<int>(lines * across)));
      }
    }
  }
  return small;
}

void require_labels(const LabelMatrix& labels, const ColourPicture& photo, const char* what,
                    std::size_t classes) {
  require_same_size(labels.columns, labels.rows, photo, what);
  const auto [least, most] = std::minmax_element(labels.values.begin(), labels.values.end());
  if (labels.values.size() != labels.rows * labels.columns || *least < kUnknown ||
      *most >= static_cast<int>(classes)) {
    throw Error(std::string("each pixel of the ") + what + " must be unknown or a class from 0 to " +
                std::to_string(classes - 1));
  }
}

Mark all_marks(const StrokeMap& marks) {
  return std::accumulate(marks.values.begin(), marks.values.end(), Mark{0}, std::bit_or<Mark>());
}

}  // namespace

std::size_t count_classes(const StrokeMap& marks) {
  return std::bit_width(all_marks(marks));
}

Pyramid::Pyramid(ColourPicture photo) {
  validate_picture(photo);
  for (std::size_t at = 0; at < photo.values.size(); at += kPixelBytes) {
    std::uint8_t* pixel = &photo.values[at];
    if (pixel[3] == 255) continue;
    for (int channel = 0; channel < 3; ++channel)
      pixel[channel] = 255 - (255 - pixel[channel]) * pixel[3] / 255;
  }
  double excess = std::sqrt(static_cast<double>(photo.rows * width_of(photo)) / kCoarsePixels);
  photos.push_back(std::move(photo));
  while (excess >= 1.45) {
    factors.push_back(excess >= 2.45 && excess < 3.45 ? 3 : 2);
    excess /= static_cast<double>(factors.back());
    photos.push_back(shrunk<kPixelBytes>(photos.back(), factors.back(), std::plus(), [](int sum, int pixels) {
      return pixels == 4 ? (sum + 2) / 4 : (sum + pixels / 2) / pixels;
    }));
  }
}

std::vector<StrokeMap> Pyramid::marks(const LabelMatrix& strokes) const {
  require_labels(strokes, photos.front(), "strokes", kMaxStrokeClasses);
  std::vector<StrokeMap> levels(1, StrokeMap(strokes.rows, strokes.columns));
  std::transform(strokes.values.begin(), strokes.values.end(), levels[0].values.begin(),
                 [](Label label) { return (1 << (label + 1)) >> 1; });
  for (const std::size_t factor : factors) {
    levels.push_back(shrunk<1>(levels.back(), factor, std::bit_or(), [](int all, int) { return all; }));
  }
  const Mark all = all_marks(levels.back());
  const auto missing = static_cast<std::size_t>(std::countr_one(all));
  const std::size_t classes = count_classes(levels.back());
  if (classes > 2 && missing < classes) {
    throw Error("there is no stroke of class " + std::to_string(missing) +
                "; number the classes from 0, without gaps");
  }
  if ((all & kForeMark) == 0) throw Error("there is no stroke on the foreground");
  if ((all & kBackMark) == 0) throw Error("there is no stroke on the background");
  return levels;
}

std::vector<LabelMatrix> Pyramid::masks(const LabelMatrix& mask) const {
  require_labels(mask, photos.front(), "mask", 2);
  LabelMatrix votes = mask;
  for (Label& vote : votes.values) vote = static_cast<Label>(vote == kUnknown ? 0 : 254 * vote - 127);
  std::vector<LabelMatrix> levels{mask};
  for (const std::size_t factor : factors) {
    votes = shrunk<1>(votes, factor, std::plus(), std::divides());
    levels.push_back(votes);
    for (Label& label : levels.back().values) label = label == 0 ? kUnknown : static_cast<Label>(label > 0);
  }
  return levels;
}

}  // namespace arcut::pictures
