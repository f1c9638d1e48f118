#include "tasks/segment/geodesic.hpp"

namespace arcut::pictures {
namespace {

constexpr int kSweeps = 2;

void relax(Distances& to, const Distances& through, float fore_cost, float cost) {
  const std::array<float, 4> costs{fore_cost, cost, cost, cost};
  Distances lower;
  for (std::size_t k = 0; k < costs.size(); ++k) {
    const float reached = through.from[k] + costs[k];
    lower.from[k] = reached < to.from[k] ? reached : to.from[k];
  }
  to = lower;
}

}  // namespace

std::vector<Distances> spread(std::vector<Distances> seeds, const StepPlanes& fore_costs,
                              const StepPlanes& costs) {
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
