// Restoring noisy pictures: one node a pixel, joined to its four neighbours.
#pragma once

#include <cstdint>

#include "arcut/fields.hpp"
#include "arcut/graph_example.hpp"

namespace arcut {

// A black-and-white picture and its noisy copy.
struct NoisyPicture {
  LabelMatrix clean;   // one row a line of pixels
  Matrix<float> grey;  // the clean 0 or 1, plus noise

  ARCUT_FIELDS(clean, grey)
};

// The size of a generated picture, and how it is spoilt.
struct NoiseOptions {
  std::size_t width = 32;
  std::size_t height = 32;
  double noise = 0.6;     // the deviation of the Gaussian noise on each pixel
  double flipped = 0.0;   // the share of `clean` labels that are wrong
  bool outlines = false;  // whether they are wrong where outlines were drawn off, rather than at random

  ARCUT_FIELDS(width, height, noise, flipped, outlines)
};

// A few random discs and boxes.
NoisyPicture generate_noisy_picture(const NoiseOptions& options, std::uint64_t seed);

// The labels plus Gaussian noise of this deviation.
Matrix<float> add_noise(const LabelMatrix& clean, double noise, std::uint64_t seed);

// Nodes run along the lines of the picture. `clean` may be empty.
GraphExample denoising_example(const Matrix<float>& grey, const LabelMatrix& clean = {});

// A picture of several colours, as a graph. A pixel has a feature for each colour: 1 for its own and 0 for
// the others, plus noise. A wrong label is any other colour alike.
GraphExample colour_example(const NoiseOptions& options, std::size_t colours, std::uint64_t seed);

}  // namespace arcut
