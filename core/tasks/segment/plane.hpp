// One number a pixel, and the filters that segmentation needs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut::pictures {

using Plane = Matrix<float>;

// Smooths by [1 2 1] / 4 along one axis of an array, whose entries on that axis lie `stride` apart.
inline void blur_axis(std::vector<float>& values, std::size_t length, std::size_t stride) {
  if (length < 2) return;
  const std::vector<float> old = values;
  const std::size_t block = length * stride;
  for (std::size_t start = 0; start < values.size(); start += block) {
    const float* from = &old[start];
    float* to = &values[start];
    for (std::size_t k = stride; k < block - stride; ++k) {
      to[k] = 0.5F * from[k] + 0.25F * (from[k - stride] + from[k + stride]);
    }
    for (std::size_t first = 0, last = block - stride; first < stride; ++first, ++last) {
      to[first] = 0.75F * from[first] + 0.25F * from[first + stride];
      to[last] = 0.75F * from[last] + 0.25F * from[last - stride];
    }
  }
}

// Each round adds ½ to the variance of the blur.
inline Plane blurred(Plane plane, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    blur_axis(plane.values, plane.columns, 1);
    blur_axis(plane.values, plane.rows, plane.columns);
  }
  return plane;
}

// A plane of value(pixel), with the size of `shape`.
template <class T, class Value>
Plane plane_like(const Matrix<T>& shape, const Value& value) {
  Plane plane(shape.rows, shape.columns);
  for (std::size_t pixel = 0; pixel < plane.values.size(); ++pixel) plane.values[pixel] = value(pixel);
  return plane;
}

inline float mean_of(const std::vector<float>& values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return static_cast<float>(sum / static_cast<double>(std::max<std::size_t>(values.size(), 1)));
}

}  // namespace arcut::pictures
