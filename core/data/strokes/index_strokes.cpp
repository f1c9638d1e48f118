// Tools disagree on 0 and 255. Either may mark no stroke, 0 is often the background's class, and 255 may be
// a class or a border to ignore. So only what is beyond doubt is decided here, and a note says what it was.
#include <algorithm>
#include <array>
#include <string>

#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/strokes/painting.hpp"

namespace arcut::painting {
namespace {

constexpr int kWhite = 255;
// Nobody paints in greys this dark, so they are indices.
constexpr int kSmall = 64;

// Counts of pixels: of each grey, transparent, and equal to the photo's.
struct Census {
  std::array<std::size_t, kWhite + 1> pixels{};
  std::size_t clear = 0;
  std::size_t like_photo = 0;
};

// Nothing unless the picture is grey.
std::optional<Census> take_census(const ColourPicture& painted, const ColourPicture& photo) {
  Census census;
  for (std::size_t pixel = 0; pixel < painted.rows * width_of(painted); ++pixel) {
    if (is_clear(painted, pixel)) {
      ++census.clear;
      continue;
    }
    const Colour colour = colour_at(painted, pixel);
    if (colour[0] != colour[1] || colour[0] != colour[2]) return std::nullopt;
    ++census.pixels[colour[0]];
    census.like_photo += static_cast<std::size_t>(colour[0] > 0 && colour == colour_at(photo, pixel));
  }
  return census;
}

bool holds_indices(const Census& census, std::size_t all) {
  const auto any = [&](int from, int to) {
    return std::any_of(&census.pixels[from], &census.pixels[to], [](std::size_t count) { return count > 0; });
  };
  // Black and white strokes may lie on a dark canvas, or on a copy of a dark photo.
  const auto commonest = std::max_element(census.pixels.begin(), census.pixels.end()) - census.pixels.begin();
  const auto shade = static_cast<std::uint8_t>(commonest);
  const bool dark_canvas =
      commonest != kWhite && !alike({shade, shade, shade}, {}) && census.pixels[kWhite] > 0;
  return any(1, kSmall) && !any(kSmall, kWhite) && !dark_canvas && 2 * census.like_photo < all;
}

// kUnknown where transparency marks no stroke.
int choose_unlabelled(const Census& census, std::size_t all) {
  if (2 * census.clear > all) return kUnknown;
  if (2 * census.pixels[kWhite] > all) return kWhite;
  const std::string start = "the strokes are class indices, ";
  if (2 * census.pixels[0] <= all) {
    throw Error(start +
                "but neither 0 nor 255 covers most of the picture; say which index marks no stroke with " +
                option("unlabelled"));
  }
  if (census.pixels[kWhite] > 0) {
    throw Error(start + "with both 0 and 255; say which marks no stroke: " + option("unlabelled", "0") +
                " makes 255 a class, and " + option("unlabelled", "255") + " makes 0 one");
  }
  return 0;
}

std::string listed(const std::vector<int>& indices) {
  std::string text;
  for (const int index : indices) text += (text.empty() ? "" : ", ") + std::to_string(index);
  return text;
}

// The mean distance of an index's pixels from the picture's frame.
double depth_of(const ColourPicture& painted, int index) {
  const std::size_t width = width_of(painted);
  double sum = 0;
  double count = 0;
  for (std::size_t y = 0; y < painted.rows; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      if (painted(y, x * kPixelBytes) != index || is_clear(painted, y * width + x)) continue;
      sum += static_cast<double>(std::min({x, y, width - 1 - x, painted.rows - 1 - y}));
      ++count;
    }
  }
  return sum / count;
}

// The index of each class. Of two, the background's is first.
std::vector<int> choose_classes(std::vector<int> used, const ColourPicture& painted,
                                const StrokeColours& named) {
  for (const std::optional<Colour>& grey : {named.foreground, named.background}) {
    if (!grey || std::any_of(used.begin(), used.end(),
                             [&](int index) { return std::count(grey->begin(), grey->end(), index) == 3; }))
      continue;
    throw Error("the strokes are class indices (" + listed(used) + "), and none is " + colour_text(*grey) +
                "; name one by its number");
  }
  if (named.foreground && named.background && named.foreground != named.background) {
    return {(*named.background)[0], (*named.foreground)[0]};
  }
  if (used.size() < 2) {
    throw Error("the strokes have " +
                (used.empty() ? "no class index" : "only one class index (" + listed(used) + ")") +
                "; the background needs strokes too, with an index of its own");
  }
  if (used.size() > kMaxStrokeClasses) {
    throw Error("the strokes have " + std::to_string(used.size()) + " class indices, and the most is " +
                std::to_string(kMaxStrokeClasses) +
                " with the background's; JPEG or smooth resizing adds false ones");
  }
  if (used.size() > 2 && named.foreground) {
    throw Error("the strokes have more than two class indices (" + listed(used) + "); leave out " +
                option("foreground") + " to cut out each, or name " + option("background") +
                " too, to ignore the others");
  }
  if (used.size() > 2) return used;
  const auto first_is_foreground = [&] {
    if (named.foreground) return (*named.foreground)[0] == used[0];
    if (named.background) return (*named.background)[0] == used[1];
    return used[0] != 0 && depth_of(painted, used[0]) > depth_of(painted, used[1]);
  };
  if (first_is_foreground()) std::swap(used[0], used[1]);
  return used;
}

// JPEG and smooth resizing ring each stroke with other values. True strokes seldom touch.
bool is_smeared(const LabelMatrix& labels) {
  std::size_t with_class = 0;
  std::size_t with_nothing = 0;
  for (std::size_t pixel = 0; pixel < labels.values.size(); ++pixel) {
    for (const std::size_t other : {pixel + 1, pixel + labels.columns}) {
      if (other >= labels.values.size() || labels.values[other] == labels.values[pixel]) continue;
      const bool bare = labels.values[other] == kUnknown || labels.values[pixel] == kUnknown;
      ++(bare ? with_nothing : with_class);
    }
  }
  return 3 * with_class > with_nothing;
}

}  // namespace

std::optional<Strokes> find_index_strokes(const ColourPicture& painted, const ColourPicture& photo,
                                          const StrokeColours& named) {
  const std::size_t all = painted.rows * width_of(painted);
  const std::optional<Census> census = take_census(painted, photo);
  if (named.unlabelled && !census) {
    throw Error(option("unlabelled") +
                " is for class indices, in a grey or palette picture, but these strokes are in colour");
  }
  if (!named.unlabelled && !(census && holds_indices(*census, all))) return std::nullopt;

  // With both classes named, every other index marks no stroke.
  int unlabelled = named.unlabelled ? int{*named.unlabelled} : kUnknown;
  if (!named.unlabelled && !(named.foreground && named.background))
    unlabelled = choose_unlabelled(*census, all);
  std::vector<int> used;
  for (int index = 0; index <= kWhite; ++index) {
    if (census->pixels[index] > 0 && index != unlabelled) used.push_back(index);
  }
  const std::vector<int> classes = choose_classes(used, painted, named);

  Strokes strokes{.labels = {painted.rows, width_of(painted), kUnknown}, .indexed = true};
  std::vector<Label> label_of(kWhite + 1, kUnknown);
  for (const int index : classes) {
    label_of[index] = static_cast<Label>(strokes.colours.size());
    strokes.colours.emplace_back().fill(static_cast<std::uint8_t>(index));
  }
  strokes.background = strokes.colours[0];
  strokes.foreground = strokes.colours[1];
  for (std::size_t pixel = 0; pixel < all; ++pixel) {
    if (!is_clear(painted, pixel))
      strokes.labels.values[pixel] = label_of[painted.values[pixel * kPixelBytes]];
  }
  if (!named.unlabelled && classes.size() > 2 && is_smeared(strokes.labels)) {
    throw Error("the class indices (" + listed(classes) +
                ") run into each other, as after JPEG or smooth resizing; if they are right, give " +
                option("unlabelled"));
  }
  std::string note = "read the strokes as class indices " + listed(classes);
  if (unlabelled != kUnknown) note += ", with " + std::to_string(unlabelled) + " for no stroke";
  if (classes.size() == 2) note += "; the background is " + std::to_string(classes[0]);
  strokes.notes.emplace_back(note);
  return strokes;
}

}  // namespace arcut::painting
