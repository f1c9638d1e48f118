#include <algorithm>
#include <array>

#include "data/strokes/painting.hpp"

namespace arcut::painting {
namespace {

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

}  // namespace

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

}  // namespace arcut::painting
