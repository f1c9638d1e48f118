// Tells apart the inks of a picture that may have many.
#pragma once

#include <vector>

#include "data/dabs.hpp"

namespace arcut::painting {

struct Inks {
  std::vector<Colour> colours;  // in rising order
  LabelMatrix labels;           // an ink or kUnknown for each pixel
  Notes notes;
};

// Where there are plainly two inks or fewer, it may find none. Throws Error if the paint is translucent.
Inks separate_inks(const std::vector<Dab>& dabs, const ColourPicture& painted);

}  // namespace arcut::painting
