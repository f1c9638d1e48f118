// Finds what was painted, and in which inks. A soft brush or JPEG leaves blends of ink and canvas, which
// count as ink where they are mostly ink.
#include <algorithm>
#include <string>
#include <vector>

#include "arcut/error.hpp"
#include "arcut/picture.hpp"
#include "base/wording.hpp"
#include "data/strokes/painting.hpp"

namespace arcut {
namespace {

using namespace painting;

// Works out whether the canvas is transparent, plain or the photo. A named colour is never the canvas.
std::vector<Dab> find_dabs(const ColourPicture& painted, const ColourPicture& photo,
                           const StrokeColours& named) {
  const std::size_t pixels = painted.rows * width_of(painted);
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
    transparent += static_cast<std::size_t>(is_clear(painted, pixel) && !is_clear(photo, pixel));
    from_plain += std::min(squared_distance(colour, plain), kTolerance * kTolerance);
    from_photo += std::min(squared_distance(colour, colour_at(photo, pixel)), kTolerance * kTolerance);
  }

  std::vector<Dab> dabs;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    if (is_clear(painted, pixel)) continue;
    const Colour colour = colour_at(painted, pixel);
    const Colour under = transparent > 0 ? colour : from_photo < from_plain ? colour_at(photo, pixel) : plain;
    if (transparent > 0 || !alike(colour, under))
      dabs.push_back({static_cast<std::uint32_t>(pixel), colour, under});
  }
  return dabs;
}

// Adds the inks that the given ones leave unexplained, up to two. Stray pixels make no ink.
std::vector<Colour> find_inks(std::vector<Dab> dabs, std::vector<Colour> inks) {
  const std::size_t all = dabs.size();
  while (inks.size() < 2) {
    for (const Colour& ink : inks) std::erase_if(dabs, [&](const Dab& dab) { return dab.could_be(ink); });
    ColourCount count;
    // Pure ink lies furthest from the canvas, and a thin soft stroke has little of it.
    for (const Dab& dab : dabs) count.add(dab.colour, 1 + squared_distance(dab.colour, dab.under));
    const std::optional<Colour> ink = count.commonest();
    if (!ink) break;
    const auto pure = static_cast<std::size_t>(
        std::count_if(dabs.begin(), dabs.end(), [&](const Dab& dab) { return alike(dab.colour, *ink); }));
    if (pure * 500 < all) break;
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

Strokes two_colours(const std::vector<Dab>& dabs, const ColourPicture& photo, const StrokeColours& colours) {
  const std::vector<Colour> inks = choose_inks(dabs, colours);
  Strokes strokes{{photo.rows, width_of(photo), kUnknown}, inks[0], inks[1], {inks[1], inks[0]}};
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

Strokes many_colours(Inks found, const StrokeColours& named) {
  const std::vector<Colour>& inks = found.colours;
  if (inks.size() > kMaxStrokeClasses) {
    throw Error("the strokes have " + std::to_string(inks.size()) + " colours (" + listed(inks) +
                "), and the most is " + std::to_string(kMaxStrokeClasses) +
                " with the background's; cut some objects in a second run");
  }
  if (named.foreground) {
    throw Error("the strokes have more than two colours (" + listed(inks) + "); leave out " +
                option("foreground") + " to cut out each, or name " + option("background") +
                " too, to ignore the others");
  }
  if (named.background && std::none_of(inks.begin(), inks.end(),
                                       [&](const Colour& ink) { return alike(ink, *named.background); })) {
    throw Error("no stroke has the background colour " + colour_text(*named.background) +
                "; the strokes have " + listed(inks));
  }
  return {std::move(found.labels), inks[1], inks[0], inks};
}

// A little is usual, in the thin fringes that JPEG leaves.
void warn_of_stray_paint(const std::vector<Dab>& dabs, Strokes& strokes) {
  std::vector<std::size_t> stray;
  for (const Dab& dab : dabs) {
    const auto explains = [&](const Colour& ink) { return dab.could_be(ink); };
    if (std::none_of(strokes.colours.begin(), strokes.colours.end(), explains)) stray.push_back(dab.pixel);
  }
  const std::size_t width = strokes.labels.columns;
  const auto inner =
      static_cast<std::size_t>(std::count_if(stray.begin(), stray.end(), [&](std::size_t pixel) {
        const std::array around{pixel - 1, pixel + 1, pixel - width, pixel + width};
        return std::all_of(around.begin(), around.end(), [&](std::size_t other) {
          return std::binary_search(stray.begin(), stray.end(), other);
        });
      }));
  if (stray.size() * 8 < dabs.size() && inner * 200 < dabs.size()) return;
  strokes.notes.push_back(warning("left out " + counted(stray.size(), "painted pixel") +
                                  " with none of the colours " + listed(strokes.colours) +
                                  "; if a colour is missing, paint it wider and save as PNG"));
}

}  // namespace

Strokes find_strokes(const ColourPicture& painted, const ColourPicture& photo, const StrokeColours& colours) {
  validate_picture(painted);
  validate_picture(photo);
  require_same_size(width_of(painted), painted.rows, photo, "strokes");
  if (std::optional<Strokes> indexed = find_index_strokes(painted, photo, colours))
    return std::move(*indexed);
  const std::vector<Dab> dabs = find_dabs(painted, photo, colours);
  if (colours.foreground && colours.background) return two_colours(dabs, photo, colours);
  Inks inks = separate_inks(dabs, painted);
  Notes notes = std::move(inks.notes);
  Strokes strokes =
      inks.colours.size() > 2 ? many_colours(std::move(inks), colours) : two_colours(dabs, photo, colours);
  strokes.notes = std::move(notes);
  warn_of_stray_paint(dabs, strokes);
  return strokes;
}

LabelMatrix find_classes(const ColourPicture& mask, const Strokes& strokes) {
  validate_picture(mask);
  LabelMatrix classes(mask.rows, width_of(mask), kUnknown);
  for (std::size_t pixel = 0; pixel < classes.values.size(); ++pixel) {
    if (is_clear(mask, pixel)) continue;
    const Colour colour = colour_at(mask, pixel);
    const auto nearest = std::min_element(strokes.colours.begin(), strokes.colours.end(),
                                          [&](const Colour& a, const Colour& b) {
                                            return squared_distance(a, colour) < squared_distance(b, colour);
                                          });
    if (strokes.indexed ? *nearest != colour : !alike(*nearest, colour)) continue;
    classes.values[pixel] = static_cast<Label>(nearest - strokes.colours.begin());
  }
  return classes;
}

}  // namespace arcut
