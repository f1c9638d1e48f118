// Colour alone cannot tell an ink from a blend: the soft edge of a red stroke on black is dark red, and where
// red crosses yellow it is orange. Place can. So the paint is split into connected patches of one shade,
// those that only fringe other paint are dropped, and the shades that still have enough are the inks.
#include <algorithm>
#include <array>
#include <map>

#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/strokes/painting.hpp"

namespace arcut::painting {
namespace {

struct Patch {
  std::vector<Dab> dabs;
  std::size_t shade = 0;
  std::size_t deep = 0;  // how many dabs lie two pixels or more inside the paint
  bool thick = false;    // three pixels across, or more
  bool solid = false;    // an area of one colour, which no soft edge is
};

// Room for every ink, a few too many, and their blends.
constexpr std::size_t kMostShades = 64;

struct Offset {
  int x;
  int y;
};
constexpr std::array<Offset, 4> kSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
constexpr std::array<Offset, 4> kTwoAway{{{-2, 0}, {2, 0}, {0, -2}, {0, 2}}};
constexpr std::array<Offset, 8> kAround{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// How far a dab is from its canvas, or from black where that is transparent. A blend is weaker than one of
// its parts.
int strength_of(const Dab& dab) {
  return squared_distance(dab.colour, dab.under == dab.colour ? Colour{} : dab.under);
}

class PatchFinder {
 public:
  PatchFinder(const std::vector<Dab>& dabs, const ColourPicture& painted)
      : dabs_(dabs),
        dab_at_(painted.rows, width_of(painted), kNone),
        taken_(dabs.size()),
        kept_as_(dabs.size(), kNone) {
    for (std::size_t k = 0; k < dabs.size(); ++k) dab_at_.values[dabs[k].pixel] = static_cast<int>(k);
  }

  // Takes the commonest shade that is left, and adds those of its patches that fringe no stronger paint.
  // Returns false when no paint is left.
  bool peel(std::size_t shade, std::vector<Patch>& patches) {
    ColourCount count;
    for (std::size_t k = 0; k < dabs_.size(); ++k) {
      if (!taken_[k]) count.add(dabs_[k].colour, 1 + squared_distance(dabs_[k].colour, dabs_[k].under));
    }
    const std::optional<Colour> colour = count.commonest();
    if (!colour) return false;
    for (std::size_t k = 0; k < dabs_.size(); ++k) {
      if (taken_[k] || !alike(dabs_[k].colour, *colour)) continue;
      Patch patch = grow(k, *colour);
      patch.shade = shade;
      const auto stronger = [&](const Dab& dab, int other) {
        const Dab& beside = dabs_[other];
        return !alike(beside.colour, *colour) && strength_of(beside) > strength_of(dab);
      };
      if (!fringes(patch, *colour, stronger)) patches.push_back(std::move(patch));
    }
    return true;
  }

  // Keeps the patch, unless it fringes those of other shades that were kept before it.
  bool keep(const Patch& patch) {
    const auto shade = static_cast<int>(patch.shade);
    const auto rival = [&](const Dab&, int other) {
      return kept_as_[other] != kNone && kept_as_[other] != shade;
    };
    if (fringes(patch, patch.dabs.front().colour, rival)) return false;
    for (const Dab& dab : patch.dabs) kept_as_[dab_at_.values[dab.pixel]] = shade;
    return true;
  }

 private:
  static constexpr int kNone = -1;

  int neighbour(const Dab& dab, Offset offset) const {
    // A step off the top or the left wraps round to a large number.
    const std::size_t x = dab.pixel % dab_at_.columns + offset.x;
    const std::size_t y = dab.pixel / dab_at_.columns + offset.y;
    return x < dab_at_.columns && y < dab_at_.rows ? dab_at_(y, x) : kNone;
  }

  // Whether there is a dab that passes the test at each offset.
  template <class Test>
  bool surrounded(const Dab& dab, std::span<const Offset> offsets, const Test& test) const {
    return std::all_of(offsets.begin(), offsets.end(), [&](Offset offset) {
      const int other = neighbour(dab, offset);
      return other != kNone && test(dabs_[other]);
    });
  }

  bool is_inner(const Dab& dab, const Colour& colour) const {
    return surrounded(dab, kSides, [&](const Dab& other) { return alike(other.colour, colour); });
  }

  bool is_deep(const Dab& dab) const {
    return surrounded(dab, kTwoAway, [](const Dab&) { return true; });
  }

  Patch grow(std::size_t first, const Colour& colour) {
    constexpr int kFlat = 18;
    const auto flat = [&](const Dab& dab) { return squared_distance(dab.colour, colour) < kFlat * kFlat; };
    Patch patch{{dabs_[first]}};
    taken_[first] = true;
    std::size_t inner = 0;
    std::size_t even = 0;
    std::size_t level = 0;
    for (std::size_t next = 0; next < patch.dabs.size(); ++next) {
      const Dab dab = patch.dabs[next];
      const auto same = [&](const Dab& other) { return other.colour == dab.colour; };
      inner += static_cast<std::size_t>(is_inner(dab, colour));
      even += static_cast<std::size_t>(surrounded(dab, kSides, flat));
      level += static_cast<std::size_t>(surrounded(dab, kSides, same));
      patch.deep += static_cast<std::size_t>(is_deep(dab));
      for (const Offset offset : kAround) {
        const int other = neighbour(dab, offset);
        if (other == kNone || taken_[other] || !alike(dabs_[other].colour, colour)) continue;
        taken_[other] = true;
        patch.dabs.push_back(dabs_[other]);
      }
    }
    patch.solid = 2 * even > patch.dabs.size() || 6 * level > patch.dabs.size();
    patch.thick = 4 * inner > patch.dabs.size();
    return patch;
  }

  // Whether much of the patch's border lies within two pixels of dabs that are rival(dab, other).
  template <class Rival>
  bool fringes(const Patch& patch, const Colour& colour, const Rival& rival) const {
    if (patch.solid) return false;
    // A hard pencil's line may run close to another. Only a blend must touch it.
    const bool crisp = std::all_of(patch.dabs.begin(), patch.dabs.end(),
                                   [&](const Dab& dab) { return dab.colour == patch.dabs.front().colour; });
    std::size_t border = 0;
    std::size_t touching = 0;
    for (const Dab& dab : patch.dabs) {
      if (is_inner(dab, colour)) continue;
      const auto is_rival = [&](Offset offset) {
        const int other = neighbour(dab, offset);
        // JPEG rings around a thick stroke, and that rim must not count against it.
        return other != kNone && rival(dab, other) && (!patch.thick || is_deep(dabs_[other]));
      };
      ++border;
      touching +=
          static_cast<std::size_t>(std::any_of(kAround.begin(), kAround.end(), is_rival) ||
                                   (!crisp && std::any_of(kTwoAway.begin(), kTwoAway.end(), is_rival)));
    }
    return 3 * touching > border;
  }

  const std::vector<Dab>& dabs_;
  Matrix<int> dab_at_;
  std::vector<bool> taken_;
  std::vector<int> kept_as_;  // each dab's shade
};

// Splits paint into connected patches of one shade, and drops those that only fringe other paint.
// Gives the patches of each shade that has any, the largest first.
std::vector<std::vector<Patch>> find_patches(const std::vector<Dab>& dabs, const ColourPicture& painted) {
  PatchFinder finder(dabs, painted);
  std::vector<Patch> patches;
  std::size_t shades = 0;
  while (shades < kMostShades && finder.peel(shades, patches)) ++shades;
  std::stable_sort(patches.begin(), patches.end(),
                   [](const Patch& a, const Patch& b) { return a.dabs.size() > b.dabs.size(); });
  std::vector<std::vector<Patch>> kept(shades);
  for (Patch& patch : patches) {
    if (finder.keep(patch)) kept[patch.shade].push_back(std::move(patch));
  }
  std::erase_if(kept, [](const std::vector<Patch>& some) { return some.empty(); });
  return kept;
}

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
