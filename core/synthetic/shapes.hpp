// The shapes and surfaces that generated scenes are painted with.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "arcut/random.hpp"
#include "tasks/segment/plane.hpp"

namespace arcut::pictures {

// Every draw from the generator stands in a statement or a braced list of its own, so that compilers agree on
// their order.
inline float between(Random& random, double low, double high) {
  return static_cast<float>(random.uniform(low, high));
}

inline float scale_between(Random& random, double low, double high) {
  return static_cast<float>(std::exp(random.uniform(std::log(low), std::log(high))));
}

struct Point {
  float x = 0;
  float y = 0;

  Point moved(float angle, float length) const {
    return {x + length * std::cos(angle), y + length * std::sin(angle)};
  }
  Point towards(Point other, float share) const {
    return {x + share * (other.x - x), y + share * (other.y - y)};
  }
};

// A line with round ends, whose radius changes along it.
struct Capsule {
  Point start;
  Point end;
  float start_radius = 0;
  float end_radius = 0;

  // Positive inside.
  float depth(Point point) const {
    const Point along{end.x - start.x, end.y - start.y};
    const float share = std::clamp(((point.x - start.x) * along.x + (point.y - start.y) * along.y) /
                                       (along.x * along.x + along.y * along.y + 1e-6F),
                                   0.0F, 1.0F);
    const Point nearest = start.towards(end, share);
    const Point away{point.x - nearest.x, point.y - nearest.y};
    return start_radius + share * (end_radius - start_radius) - std::sqrt(away.x * away.x + away.y * away.y);
  }

  // Calls visit(pixel, its place) for the pixels that may lie within `margin` of it.
  template <class T, class Visit>
  void for_each_pixel(const Matrix<T>& shape, float margin, const Visit& visit) const {
    const float reach = std::max(start_radius, end_radius) + margin;
    const auto span = [&](float a, float b, std::size_t size) {
      const auto inside = [&](float at) {
        return static_cast<std::size_t>(std::clamp(at, 0.0F, static_cast<float>(size)));
      };
      return std::array{inside(std::min(a, b) - reach), inside(std::max(a, b) + reach + 1)};
    };
    const auto [left, right] = span(start.x, end.x, shape.columns);
    const auto [top, bottom] = span(start.y, end.y, shape.rows);
    for (std::size_t y = top; y < bottom; ++y) {
      for (std::size_t x = left; x < right; ++x) {
        visit(y * shape.columns + x, Point{static_cast<float>(x), static_cast<float>(y)});
      }
    }
  }
};

// Smooth random hills from −1 to 1, about one unit across.
class Noise {
 public:
  explicit Noise(Random& random) : heights_(kSide + 1, kSide + 1) {
    for (float& height : heights_.values) height = between(random, -1, 1);
    for (std::size_t k = 0; k <= kSide; ++k) heights_(k, kSide) = heights_(k, 0);
    for (std::size_t k = 0; k <= kSide; ++k) heights_(kSide, k) = heights_(0, k);
  }

  float operator()(float x, float y) const {
    const auto wrapped = [](float at) { return at - kSide * std::floor(at / kSide); };
    return Sampler(heights_, wrapped(x), wrapped(y))(heights_);
  }

 private:
  static constexpr std::size_t kSide = 64;
  Plane heights_;
};

}  // namespace arcut::pictures
