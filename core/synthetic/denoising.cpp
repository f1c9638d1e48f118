#include "arcut/synthetic/denoising.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

void draw_shape(LabelMatrix& picture, Label colour, Random& random) {
  const bool is_disc = random.chance(0.5);
  const double centre_x = random.uniform(0.15, 0.85);
  const double centre_y = random.uniform(0.15, 0.85);
  const double half_width = random.uniform(0.14, 0.3);
  const double half_height = is_disc ? half_width : random.uniform(0.14, 0.3);
  for (std::size_t y = 0; y < picture.rows; ++y) {
    for (std::size_t x = 0; x < picture.columns; ++x) {
      const double dx =
          ((static_cast<double>(x) + 0.5) / static_cast<double>(picture.columns) - centre_x) / half_width;
      const double dy =
          ((static_cast<double>(y) + 0.5) / static_cast<double>(picture.rows) - centre_y) / half_height;
      if ((is_disc ? dx * dx + dy * dy : std::max(dx * dx, dy * dy)) <= 1) picture(y, x) = colour;
    }
  }
}

// Bends the picture by two waves, ever further, until this share of its labels is wrong or the waves are as
// high as the picture.
LabelMatrix with_bent_outlines(const LabelMatrix& truth, double share, Random& random) {
  const std::array phases{random.uniform(0, 7), random.uniform(0, 7)};
  const auto bend = [](std::size_t place, std::size_t size, double shift) {
    const auto last = static_cast<double>(size - 1);
    return static_cast<std::size_t>(std::clamp(static_cast<double>(place) + shift * last + 0.5, 0.0, last));
  };
  LabelMatrix drawn = truth;
  double wrong = 0;
  for (int step = 1; step <= 500 && wrong < share * static_cast<double>(truth.values.size()); ++step) {
    wrong = 0;
    for (std::size_t y = 0; y < truth.rows; ++y) {
      for (std::size_t x = 0; x < truth.columns; ++x) {
        const double angle =
            16 * static_cast<double>(x + y) / static_cast<double>(truth.rows + truth.columns);
        drawn(y, x) = truth(bend(y, truth.rows, step * std::sin(2 * angle + phases[0]) / 500),
                            bend(x, truth.columns, step * std::sin(angle + phases[1]) / 500));
        wrong += drawn(y, x) != truth(y, x) ? 1 : 0;
      }
    }
  }
  return drawn;
}

void validate(const NoiseOptions& options) {
  if (options.width == 0 || options.height == 0 || options.width > kMaxPixels / options.height) {
    throw Error("a picture must have from 1 to " + std::to_string(kMaxPixels) + " pixels");
  }
  if (!(options.flipped >= 0 && options.flipped <= 1))
    throw Error("the flipped share must lie between 0 and 1");
}

}  // namespace

NoisyPicture generate_noisy_picture(const NoiseOptions& options, std::uint64_t seed) {
  validate(options);
  Random random(seed);
  NoisyPicture picture{{options.height, options.width}, {}};
  for (std::size_t shapes = 2 + random.below(3); shapes > 0; --shapes) draw_shape(picture.clean, 1, random);
  picture.grey = add_noise(picture.clean, options.noise, random.next());
  if (options.outlines) return {with_bent_outlines(picture.clean, options.flipped, random), picture.grey};
  for (Label& label : picture.clean.values) {
    if (random.chance(options.flipped)) label = static_cast<Label>(1 - label);
  }
  return picture;
}

Matrix<float> add_noise(const LabelMatrix& clean, double noise, std::uint64_t seed) {
  if (!(noise >= 0 && noise <= 1e6)) throw Error("the noise must lie between 0 and 1e6");
  Random random(seed);
  Matrix<float> grey(clean.rows, clean.columns);
  for (std::size_t k = 0; k < grey.values.size(); ++k) {
    grey.values[k] = static_cast<float>(clean.values.at(k) + noise * random.normal());
  }
  return grey;
}

GraphExample denoising_example(const Matrix<float>& grey, const LabelMatrix& clean) {
  if (!clean.values.empty() && (clean.rows != grey.rows || clean.columns != grey.columns)) {
    throw Error("the clean picture and the noisy one differ in size");
  }
  GraphExample example;
  example.node_features = {grey.rows * grey.columns, 1};
  example.node_features.values = grey.values;
  const int width = static_cast<int>(grey.columns);
  const int pixels = static_cast<int>(example.node_features.rows);
  for (int pixel = 0; pixel < pixels; ++pixel) {
    if ((pixel + 1) % width != 0) example.edges.push_back({pixel, pixel + 1});
    if (pixel + width < pixels) example.edges.push_back({pixel, pixel + width});
  }
  example.edge_features = {example.edges.size(), 1, 1};
  example.labels = clean.values;
  return example;
}

GraphExample colour_example(const NoiseOptions& options, std::size_t colours, std::uint64_t seed) {
  validate(options);
  if (colours < 2 || colours > kMaxGraphClasses) {
    throw Error("a picture must have from 2 to " + std::to_string(kMaxGraphClasses) + " colours");
  }
  if (options.outlines) throw Error("only a picture of two labels can have its outlines drawn off");
  Random random(seed);
  const auto any_colour = [&] { return static_cast<Label>(random.below(colours)); };
  LabelMatrix clean(options.height, options.width, any_colour());
  for (std::size_t shapes = 2 + random.below(3); shapes > 0; --shapes)
    draw_shape(clean, any_colour(), random);
  GraphExample example = denoising_example({clean.rows, clean.columns}, clean);
  LabelMatrix channels(clean.values.size(), colours);
  for (std::size_t pixel = 0; pixel < channels.rows; ++pixel) channels(pixel, clean.values[pixel]) = 1;
  example.node_features = add_noise(channels, options.noise, random.next());
  for (Label& label : example.labels) {
    if (random.chance(options.flipped))
      label = static_cast<Label>((label + 1 + random.below(colours - 1)) % colours);
  }
  return example;
}

}  // namespace arcut
