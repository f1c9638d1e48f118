// Smoothed histograms over three channels of a picture.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tasks/segment/plane.hpp"

namespace arcut::pictures {

class ColourSpace {
 public:
  // Bins span each channel's range, but are never narrower than `least_bin`, so that noise stays noise.
  ColourSpace(const std::array<const Plane*, 3>& channels, const std::array<float, 3>& least_bin);

  // For each pixel, how much likelier its colour is among the pixels weighted by `fore` than among those
  // weighted by `back`: from −1 to 1, and near 0 for a colour that neither has.
  Plane evidence(const Plane& fore, const Plane& back) const;

 private:
  std::vector<float> density(const Plane& weights) const;

  std::vector<std::uint16_t> bins_;
};

}  // namespace arcut::pictures
