// Finds what was painted, and in which two inks. A soft brush or JPEG leaves blends of ink and canvas, which
// count as ink where they are mostly ink.
#include <algorithm>
#include <string>
#include <vector>

#include "arcut/picture.hpp"
#include "arcut/error.hpp"
#include "base/wording.hpp"

namespace arcut {
namespace {

// Colours closer than this are the same paint.
constexpr int kTolerance = 60;

int squared_distance(const Colour& a, const Colour& b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

bool alike(const Colour& a, const Colour& b) {
  return squared_distance(a, b) < kTolerance * kTolerance;
}

Colour colour_at(const ColourPicture& picture, std::size_t pixel) {
  const std::uint8_t* bytes = &picture.values[pixel * kPixelBytes];
  return {bytes[0], bytes[1], bytes[2]};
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

std::vector<Dab> find_dabs(const ColourPicture& painted, const ColourPicture& photo,
                           const StrokeColours& named) {
  const std::size_t pixels = painted.rows * width_of(painted);
  const auto clear = [&](std::size_t pixel) { return painted.values[pixel * kPixelBytes + 3] < 64; };
  // A sample settles what the canvas is. Its stride is odd, so that it does not keep to a few columns.
  const std::size_t stride = pixels / 20000 * 2 + 1;
  ColourCount count;
  for (std::size_t pixel = 0; pixel < pixels; pixel += stride) {
    const Colour colour = colour_at(painted, pixel);
    if (colour != named.foreground && colour != named.background) count.add(colour);
  }
  const Colour plain = count.commonest().value_or(Colour{128, 128, 128});
  std::size_t transparent = 0;
  std::uint64_t from_plain = 0;
  std::uint64_t from_photo = 0;
  for (std::size_t pixel = 0; pixel < pixels; pixel += stride) {
    const Colour colour = colour_at(painted, pixel);
    transparent += static_cast<std::size_t>(clear(pixel) && photo.values[pixel * kPixelBytes + 3] >= 64);
    from_plain += std::min(squared_distance(colour, plain), kTolerance * kTolerance);
    from_photo += std::min(squared_distance(colour, colour_at(photo, pixel)), kTolerance * kTolerance);
  }

  std::vector<Dab> dabs;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    if (clear(pixel)) continue;
    const Colour colour = colour_at(painted, pixel);
    const Colour under = transparent > 0 ? colour : from_photo < from_plain ? colour_at(photo, pixel) : plain;
    if (transparent > 0 || !alike(colour, under))
      dabs.push_back({static_cast<std::uint32_t>(pixel), colour, under});
  }
  return dabs;
}

// Adds the inks that the given ones leave unexplained, up to three. Stray pixels make no ink.
std::vector<Colour> find_inks(std::vector<Dab> dabs, std::vector<Colour> inks) {
  const std::size_t all = dabs.size();
  while (inks.size() < 3) {
    for (const Colour& ink : inks) std::erase_if(dabs, [&](const Dab& dab) { return dab.could_be(ink); });
    ColourCount count;
    // Pure ink lies furthest from the canvas, and a thin soft stroke has little of it.
    for (const Dab& dab : dabs) count.add(dab.colour, 1 + squared_distance(dab.colour, dab.under));
    const std::optional<Colour> ink = count.commonest();
    if (!ink) break;
    const auto pure = static_cast<std::size_t>(
        std::count_if(dabs.begin(), dabs.end(), [&](const Dab& dab) { return alike(dab.colour, *ink); }));
    if (pure * (inks.size() < 2 ? 500 : 20) < all) break;
    inks.push_back(*ink);
  }
  return inks;
}

// By custom white marks the foreground, and failing that green.
int foreground_rank(const Colour& ink) {
  if (std::min({ink[0], ink[1], ink[2]}) >= 180) return 2;
  return static_cast<int>(ink[1] > std::max(ink[0], ink[2]) + 40);
}

std::string listed(const std::vector<Colour>& inks) {
  std::string text;
  for (const Colour& ink : inks) text += (text.empty() ? "" : ", ") + colour_text(ink);
  return text;
}

// The foreground's ink, then the background's.
std::vector<Colour> choose_inks(const std::vector<Dab>& dabs, const StrokeColours& named) {
  if (dabs.empty()) throw Error("nothing is painted on the strokes picture");
  std::vector<Colour> inks;
  for (const std::optional<Colour>& ink : {named.foreground, named.background}) {
    if (ink) inks.push_back(*ink);
  }
  if (inks.size() == 2) {
    if (alike(inks[0], inks[1]))
      throw Error("the foreground and background colours are too alike to tell apart");
    return inks;
  }
  inks = find_inks(dabs, inks);
  if (inks.size() < 2) {
    throw Error("the strokes have only one colour (" + listed(inks) +
                "); paint the foreground in one colour and the background in another");
  }
  if (inks.size() > 2) {
    throw Error("the strokes have more than two colours (" + listed(inks) + "); name two with " +
                option("foreground") + " and " + option("background"));
  }
  const int lead = named.foreground   ? 1
                   : named.background ? -1
                                      : foreground_rank(inks[0]) - foreground_rank(inks[1]);
  if (lead == 0) {
    throw Error("the strokes have two colours (" + listed(inks) + "); say which is the object's with " +
                option("foreground"));
  }
  if (lead < 0) std::swap(inks[0], inks[1]);
  return inks;
}

}  // namespace

Strokes find_strokes(const ColourPicture& painted, const ColourPicture& photo, const StrokeColours& colours) {
  validate_picture(painted);
  validate_picture(photo);
  require_same_size(width_of(painted), painted.rows, photo, "strokes");
  const std::vector<Dab> dabs = find_dabs(painted, photo, colours);
  const std::vector<Colour> inks = choose_inks(dabs, colours);
  Strokes strokes{{photo.rows, width_of(photo), kUnknown}, inks[0], inks[1]};
  std::array<bool, 2> seen{};
  for (const Dab& dab : dabs) {
    // The ink is judged by any blend, lest a faint edge of one pass for the other.
    const auto ink = static_cast<std::size_t>(dab.miss(inks[1], 0, 1) < dab.miss(inks[0], 0, 1) ||
                                              squared_distance(dab.colour, inks[1]) < kTolerance);
    if (dab.miss(inks[ink], 0.65, 1) >= kTolerance * kTolerance) continue;
    strokes.labels.values[dab.pixel] = static_cast<Label>(ink == 0);
    seen[ink] = true;
  }
  for (const std::size_t ink : {0, 1}) {
    if (seen[ink]) continue;
    throw Error("no stroke has the " + std::string(ink == 0 ? "foreground" : "background") + " colour " +
                colour_text(inks[ink]) + "; the strokes have " + listed(find_inks(dabs, {})));
  }
  return strokes;
}

}  // namespace arcut
