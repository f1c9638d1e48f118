// Colour alone cannot tell an ink from a blend: the soft edge of a red stroke on black is dark red, and where
// red crosses yellow it is orange. Place can. So the paint is split into connected patches of one shade,
// those that only fringe other paint are dropped, and the shades that still have enough are the inks.
#include <algorithm>
#include <map>

#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/strokes/painting.hpp"

namespace arcut::painting {
namespace {

// All the patches of one shade.
struct Shade {
  std::vector<Patch> patches;
  std::vector<Dab> dabs;
  Colour colour{};
  bool exact = false;  // most of it has the very same colour
  bool wide = false;

  // JPEG and anti-aliasing fade a thin stroke, so its colour may not be the one that was painted.
  bool trusted() const { return exact || wide; }
};

Shade describe(std::vector<Patch> patches) {
  Shade shade{std::move(patches)};
  std::map<Colour, std::size_t> tally;
  ColourCount count;
  std::size_t deep = 0;
  for (const Patch& patch : shade.patches) {
    shade.dabs.insert(shade.dabs.end(), patch.dabs.begin(), patch.dabs.end());
    deep += patch.deep;
  }
  for (const Dab& dab : shade.dabs) {
    ++tally[dab.colour];
    count.add(dab.colour);
  }
  const auto& [mode, pixels] = *std::max_element(
      tally.begin(), tally.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  shade.exact = 2 * pixels > shade.dabs.size();
  shade.wide = 10 * deep > shade.dabs.size();
  shade.colour = 5 * pixels > shade.dabs.size() ? mode : count.commonest().value_or(mode);
  return shade;
}

// Stray pixels make no ink.
bool is_enough(const Shade& shade, std::size_t painted) {
  constexpr std::size_t kDot = 9;
  if (shade.dabs.size() * 20 >= painted) return true;
  return shade.patches.front().dabs.size() >= kDot && (shade.trusted() || shade.dabs.size() * 100 >= painted);
}

bool is_faded(const Shade& shade, const Shade& ink) {
  if (alike(shade.colour, ink.colour)) return true;
  if (shade.trusted()) return false;
  const auto blends = std::count_if(shade.dabs.begin(), shade.dabs.end(),
                                    [&](const Dab& dab) { return dab.could_be(ink.colour); });
  return 2 * static_cast<std::size_t>(blends) > shade.dabs.size();
}

// Two flat colours that count as one paint may have been meant as two.
void warn_of_twins(const Shade& ink, Notes& notes) {
  const auto twin = std::find_if(ink.patches.begin(), ink.patches.end(), [&](const Patch& patch) {
    const Colour colour = patch.dabs.front().colour;
    return patch.dabs.size() >= 20 && colour != ink.colour &&
           std::all_of(patch.dabs.begin(), patch.dabs.end(),
                       [&](const Dab& dab) { return dab.colour == colour; });
  });
  if (twin == ink.patches.end()) return;
  notes.push_back(warning(colour_text(twin->dabs.front().colour) + " and " + colour_text(ink.colour) +
                          " are too alike to tell apart, and count as one colour"));
}

// Paint that lets the photo through takes a shade for each colour beneath it. Its changes from pixel to pixel
// then follow the photo's.
bool is_translucent(const std::vector<Shade>& inks) {
  double followed = 0;
  double changed = 0;
  for (const Shade& ink : inks) {
    std::vector<Dab> dabs = ink.dabs;
    std::sort(dabs.begin(), dabs.end(), [](const Dab& a, const Dab& b) { return a.pixel < b.pixel; });
    for (std::size_t k = 1; k < dabs.size(); ++k) {
      const Dab& a = dabs[k - 1];
      const Dab& b = dabs[k];
      if (a.pixel + 1 != b.pixel || a.colour == a.under || !alike(a.under, b.under)) continue;
      for (std::size_t c = 0; c < 3; ++c) followed += (a.colour[c] - b.colour[c]) * (a.under[c] - b.under[c]);
      changed += squared_distance(a.under, b.under);
    }
  }
  return followed > 0.2 * changed;
}

bool has_three_colours(const std::vector<Dab>& dabs) {
  std::vector<Colour> seen;
  for (const Dab& dab : dabs) {
    if (std::find(seen.begin(), seen.end(), dab.colour) == seen.end()) seen.push_back(dab.colour);
    if (seen.size() > 2) return true;
  }
  return false;
}

}  // namespace

Inks separate_inks(const std::vector<Dab>& dabs, const ColourPicture& painted) {
  if (!has_three_colours(dabs)) return {};
  std::vector<Shade> shades;
  for (std::vector<Patch>& patches : find_patches(dabs, painted))
    shades.push_back(describe(std::move(patches)));
  std::erase_if(shades, [&](const Shade& shade) { return !is_enough(shade, dabs.size()); });
  // An ink comes before its faded forms.
  const auto purity = [](const Shade& shade) {
    return std::pair(shade.trusted(), squared_distance(shade.colour, shade.dabs.front().under));
  };
  std::stable_sort(shades.begin(), shades.end(),
                   [&](const Shade& a, const Shade& b) { return purity(a) > purity(b); });

  Inks found{{}, {painted.rows, width_of(painted), kUnknown}};
  std::vector<Shade> inks;
  for (Shade& shade : shades) {
    const auto ink =
        std::find_if(inks.begin(), inks.end(), [&](const Shade& other) { return is_faded(shade, other); });
    if (ink == inks.end()) {
      inks.push_back(std::move(shade));
      continue;
    }
    found.notes.push_back(warning("took strokes of " + colour_text(shade.colour) + " for a faded " +
                                  colour_text(ink->colour) +
                                  "; if they are another object's, paint them wider"));
    ink->patches.insert(ink->patches.end(), shade.patches.begin(), shade.patches.end());
  }
  if (inks.size() > 2 && is_translucent(inks)) {
    throw Error(
        "the photo shows through the strokes, so their colours are unclear; paint with an opaque brush, "
        "or save the strokes without the photo");
  }

  std::sort(inks.begin(), inks.end(), [](const Shade& a, const Shade& b) { return a.colour < b.colour; });
  for (const Shade& ink : inks) {
    warn_of_twins(ink, found.notes);
    for (const Patch& patch : ink.patches) {
      constexpr std::size_t kSpeck = 6;
      for (const Dab& dab : patch.dabs) {
        if (patch.dabs.size() <= kSpeck && dab.colour != ink.colour && &patch != &ink.patches.front())
          continue;
        found.labels.values[dab.pixel] = static_cast<Label>(found.colours.size());
      }
    }
    found.colours.push_back(ink.colour);
  }
  return found;
}

}  // namespace arcut::painting
