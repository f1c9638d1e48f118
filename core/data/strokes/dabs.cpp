#include "data/strokes/painting.hpp"

namespace arcut::painting {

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

}  // namespace arcut::painting
