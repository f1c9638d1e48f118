// Smoothed histograms over three channels of a picture.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "tasks/segment/plane.hpp"

namespace arcut::pictures {

class ColourSpace {
 public:
  // Bins span each channel's range, but are never narrower than `least_bin`, so that noise stays noise.
  ColourSpace(const std::array<const Plane*, 3>& channels, const std::array<float, 3>& least_bin)
      : bins_(channels[0]->values.size()) {
    for (std::size_t c = 0; c < channels.size(); ++c) {
      const std::vector<float>& values = channels[c]->values;
      const auto [least, most] = std::minmax_element(values.begin(), values.end());
      const float bin = std::max((*most - *least) / (kSide - 0.01F), least_bin[c]);
      const float origin = (*least + *most - bin * kSide) / 2;
      for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
        const int index = std::clamp(static_cast<int>((values[pixel] - origin) / bin), 0, int{kSide} - 1);
        bins_[pixel] = static_cast<std::uint16_t>(bins_[pixel] * kSide + index);
      }
    }
  }

  // For each pixel, how much likelier its colour is among the pixels weighted by `fore` than among those
  // weighted by `back`: from −1 to 1, and near 0 for a colour that neither has.
  Plane balance_of(const Plane& fore, const Plane& back) const {
    std::vector<float> balance = density(fore);
    const std::vector<float> against = density(back);
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      balance[bin] = (balance[bin] - against[bin]) / (balance[bin] + against[bin] + kUnseen);
    }
    return plane_like(fore, [&](std::size_t pixel) { return balance[bins_[pixel]]; });
  }

 private:
  static constexpr std::size_t kSide = 20;
  static constexpr std::size_t kBins = kSide * kSide * kSide;
  static constexpr float kUnseen = 0.3F / kBins;

  static void blur(std::vector<float>& bins) {
    for (const std::size_t stride : {std::size_t{1}, kSide, kSide * kSide}) blur_axis(bins, kSide, stride);
  }

  // A narrow blur with a wide one beneath it, since strokes see only some shades of what they lie on.
  std::vector<float> density(const Plane& weights) const {
    std::vector<float> narrow(kBins);
    for (std::size_t pixel = 0; pixel < bins_.size(); ++pixel) narrow[bins_[pixel]] += weights.values[pixel];
    const float total = std::max(mean_of(narrow) * kBins, 1e-6F);
    blur(narrow);
    std::vector<float> wide = narrow;
    for (int round = 0; round < 4; ++round) blur(wide);
    for (std::size_t bin = 0; bin < kBins; ++bin) narrow[bin] = (narrow[bin] + wide[bin]) / (2 * total);
    return narrow;
  }

  std::vector<std::uint16_t> bins_;
};

}  // namespace arcut::pictures
