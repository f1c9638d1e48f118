// Steps on one node's distribution over classes.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace arcut {

inline double largest(std::span<const double> values) {
  double most = values[0];
  for (const double value : values) most = std::max(most, value);
  return most;
}

// ½‖a − b‖₁, the least chance that draws from two distributions differ.
inline double total_variation(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t label = 0; label < a.size(); ++label) sum += std::abs(a[label] - b[label]);
  return sum / 2;
}

// The level above which the values sum to `mass`, by Newton's method from below (Michelot, 1986).
inline double threshold(std::span<const double> values, double mass) {
  double level = largest(values) - mass;
  for (std::size_t before = values.size() + 1;;) {
    double sum = 0;
    std::size_t above = 0;
    for (const double value : values) {
      sum += value >= level ? value : 0;
      above += value >= level ? 1 : 0;
    }
    if (above <= 1 || above >= before) return level;
    level = (sum - mass) / static_cast<double>(above);
    before = above;
  }
}

// Counts from the largest value, so that the sum is 1 however large the values are.
inline void project_onto_simplex(std::span<double> values) {
  const double top = largest(values);
  for (double& value : values) value -= top;
  const double level = threshold(values, 1);
  for (double& value : values) value = std::max(value - level, 0.0);
}

// Takes `mass` off the highest values. With a projection after it, this is the proximal step of that size on
// 1 − max q, the errors that the best predictor makes.
inline void shave_top(std::span<double> values, double mass) {
  const double cap = threshold(values, mass);
  for (double& value : values) value = std::min(value, cap);
}

}  // namespace arcut
