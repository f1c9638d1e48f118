// Shortest paths across a grid of pixels, from three sets of seeds at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numbers>
#include <vector>

#include "tasks/segment/plane.hpp"

namespace arcut::pictures {

// The four neighbours that come before a pixel, line by line. The first two share a side with it.
struct Step {
  int x;
  int y;
  float length;
};
inline constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
inline constexpr std::array<Step, 4> kSteps{
    {{-1, 0, 1}, {0, -1, 1}, {-1, -1, kDiagonal}, {1, -1, kDiagonal}}};

// A number for each pixel and each of its steps.
using StepPlanes = std::array<Plane, kSteps.size()>;

// Calls visit(pixel, neighbour) wherever the step stays inside the picture.
template <class T, class Visit>
void for_each_step(const Matrix<T>& shape, const Step& step, const Visit& visit) {
  const std::size_t back = (step.y < 0 ? shape.columns : 0) - step.x;
  for (std::size_t y = step.y < 0 ? 1 : 0; y < shape.rows; ++y) {
    const std::size_t end = (y + 1) * shape.columns - (step.x > 0 ? 1 : 0);
    for (std::size_t at = y * shape.columns + (step.x < 0 ? 1 : 0); at < end; ++at) visit(at, at - back);
  }
}

// cost(pixel, neighbour, the step's number).
template <class Cost>
StepPlanes step_planes(const Plane& shape, const Cost& cost) {
  StepPlanes planes;
  for (std::size_t s = 0; s < kSteps.size(); ++s) {
    planes[s] = Plane(shape.rows, shape.columns);
    float* values = planes[s].values.data();
    for_each_step(shape, kSteps[s], [&](std::size_t a, std::size_t b) { values[a] = cost(a, b, s); });
  }
  return planes;
}

// From the foreground strokes, the background strokes and the picture's frame. The fourth number fills a
// vector register.
struct alignas(16) Distances {
  static constexpr float kFar = 1e6F;
  std::array<float, 4> from{kFar, kFar, kFar, kFar};

  float fore() const { return from[0]; }
  float back() const { return from[1]; }
  float frame() const { return from[2]; }
};

inline void relax(Distances& to, const Distances& through, float fore_cost, float cost) {
  const std::array<float, 4> costs{fore_cost, cost, cost, cost};
  Distances lower;
  for (std::size_t k = 0; k < costs.size(); ++k) {
    const float reached = through.from[k] + costs[k];
    lower.from[k] = reached < to.from[k] ? reached : to.from[k];
  }
  to = lower;
}

// Lowers the seeds' distances by sweeping the grid a few times, which finds every path but the most winding.
// Paths from the foreground pay `fore_costs`, and the others `costs`.
inline std::vector<Distances> spread(std::vector<Distances> seeds, const StepPlanes& fore_costs,
                                     const StepPlanes& costs) {
  constexpr int kSweeps = 2;
  const auto width = static_cast<int>(costs[0].columns);
  const auto height = static_cast<int>(costs[0].rows);
  // Takes one step for a whole line: into it going down the picture, or out of it going up.
  const auto take = [&](int y, std::size_t s, bool down) {
    const Step step = kSteps[s];
    if (y + step.y < 0) return;
    const int back = -step.y * width - step.x;
    const int begin = y * width + static_cast<int>(step.x < 0);
    const int end = (y + 1) * width - static_cast<int>(step.x > 0);
    const float* fore = fore_costs[s].values.data();
    const float* other = costs[s].values.data();
    Distances* found = seeds.data();
    if (down) {
      for (int at = begin; at < end; ++at) relax(found[at], found[at - back], fore[at], other[at]);
    } else {
      for (int at = end - 1; at >= begin; --at) relax(found[at - back], found[at], fore[at], other[at]);
    }
  };
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int y = 0; y < height; ++y) {
      for (std::size_t s = kSteps.size(); s-- > 0;) take(y, s, true);
    }
    for (int y = height - 1; y >= 0; --y) {
      for (std::size_t s = 0; s < kSteps.size(); ++s) take(y, s, false);
    }
  }
  return seeds;
}

}  // namespace arcut::pictures
