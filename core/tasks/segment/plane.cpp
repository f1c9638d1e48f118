#include "tasks/segment/plane.hpp"

#include <numeric>

namespace arcut::pictures {

void blur_axis(std::vector<float>& values, std::size_t length, std::size_t stride) {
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

Plane blurred(Plane plane, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    blur_axis(plane.values, plane.columns, 1);
    blur_axis(plane.values, plane.rows, plane.columns);
  }
  return plane;
}

float mean_of(const std::vector<float>& values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return static_cast<float>(sum / static_cast<double>(std::max<std::size_t>(values.size(), 1)));
}

}  // namespace arcut::pictures
