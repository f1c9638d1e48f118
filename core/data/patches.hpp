// Splits paint into connected patches of one shade, and drops those that only fringe other paint.
#pragma once

#include <vector>

#include "data/dabs.hpp"

namespace arcut::painting {

struct Patch {
  std::vector<Dab> dabs;
  std::size_t shade = 0;
  std::size_t deep = 0;  // how many dabs lie two pixels or more inside the paint
  bool thick = false;    // three pixels across, or more
  bool solid = false;    // an area of one colour, which no soft edge is
};

// The patches of each shade that has any, the largest first.
std::vector<std::vector<Patch>> find_patches(const std::vector<Dab>& dabs, const ColourPicture& painted);

}  // namespace arcut::painting
