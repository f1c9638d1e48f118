#include "arcut/learn/cutting_planes.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace arcut {
namespace {

// |θ₀ − 3| + |θ₁ + 3|, with its upper bound as loose as it may be.
LossBounds distance(std::span<const double> weights, double tolerance) {
  const std::vector<double> slope = {weights[0] > 3 ? 1.0 : -1.0, weights[1] > -3 ? 1.0 : -1.0};
  return {std::abs(weights[0] - 3) + std::abs(weights[1] + 3) + std::min(tolerance, 1.0), slope,
          3 * (slope[1] - slope[0])};
}

TEST(CuttingPlanes, MinimisesALossFromOutside) {
  const double none = -std::numeric_limits<double>::infinity();
  CuttingPlanes planes(distance, {0, 0}, {{0.5, 0.5}, {0, 0}, {none, -1}}, 1e-6, 200);
  while (!planes.done()) planes.step();
  EXPECT_TRUE(planes.convergence().converged);
  EXPECT_NEAR(planes.weights()[0], 2, 1e-2);
  EXPECT_NEAR(planes.weights()[1], -1, 1e-2);
  EXPECT_NEAR(planes.convergence().objective, 4.25, 1e-4);
}

TEST(CuttingPlanes, ReusesItsPlanesUnderATilt) {
  const double none = -std::numeric_limits<double>::infinity();
  Regulariser regulariser{{0.5, 0.5}, {0, 0}, {none, -1}};
  CuttingPlanes planes(distance, {0, 0}, regulariser, 1e-6, 200);
  while (!planes.done()) planes.step();

  regulariser.tilt = {-4, 0};
  planes.regularise(regulariser);
  while (!planes.done()) planes.step();
  EXPECT_TRUE(planes.convergence().converged);
  EXPECT_NEAR(planes.weights()[0], 6, 1e-2);
  EXPECT_NEAR(planes.convergence().objective, -9.75, 1e-4);

  regulariser.tilt.clear();
  planes.regularise(regulariser, 1e-5);
  EXPECT_TRUE(planes.done());
  EXPECT_NEAR(planes.weights()[0], 2, 1e-2);
}

}  // namespace
}  // namespace arcut
