#include "base/simd/kernels.hpp"

#include <gtest/gtest.h>

#include "arcut/random.hpp"
#include "features/gaussian_features.hpp"

namespace arcut {
namespace {

std::vector<Lanes> random_lanes(std::size_t count, Random& random, double low, double high) {
  std::vector<Lanes> all(count);
  for (Lanes& lanes : all) {
    for (float& value : lanes) value = static_cast<float>(random.uniform(low, high));
  }
  return all;
}

FeatureMatrix random_rows(std::size_t rows, std::size_t columns, Random& random) {
  FeatureMatrix features = FeatureMatrix::dense(rows, columns);
  for (float& value : features.values) value = static_cast<float>(random.normal());
  return features;
}

LaneRoles random_cells(Random& random) {
  std::array<Label, kLanes> truth{};
  std::array<Label, kLanes> given{};
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    truth[lane] = random.chance(0.2) ? kUnknown : static_cast<Label>(random.below(2));
    given[lane] = lane % 5 == 0 ? truth[lane] : kUnknown;
  }
  return LaneRoles::of(truth, given);
}

// Runs every kernel once and returns all that they wrote.
std::vector<Lanes> exercise(const Kernels& simd) {
  Random random(1);
  const FeatureMatrix x = random_rows(11, 23, random);
  std::vector<Lanes> weights = random_lanes(23, random, -1, 1);
  std::vector<Lanes> results = random_lanes(16, random, 0, 1);
  std::vector<const float*> rows;
  for (std::size_t row = 0; row < x.rows; ++row) rows.push_back(x.row(row).values);
  simd.add_outer(x.row(0), results[0], kLanes, weights.data());
  simd.dot_rows(rows.data(), rows.size(), x.columns, weights.data(), results.data());
  simd.dot(x.row(1), weights.data(), results[12], kLanes, results[11]);
  simd.decay(results.data(), 2);
  simd.add_then_dot(x.row(2), results[0], x.row(3), weights.data(), results[12], kLanes, results[9]);
  const LaneRoles roles = random_cells(random);
  const LaneGain gain{0, 0, 2, 1, 1.0F / 3};
  results[15][0] =
      simd.step(gain, {2, 1, 3, 4}, roles, results[12], results[11], results[13], results[10], results[14])
          .slack;
  LaneSums sums;
  results[15][1] = simd.measure(gain, roles, results[11], results[13], sums);
  results[15][2] = simd.distance(weights.data(), &weights[9], 9);
  results.insert(results.end(), {sums.loss, sums.gain, sums.residual});
  return results;
}

TEST(Kernels, GiveTheSameBitsAtEveryWidth) {
  const std::vector<Lanes> baseline = exercise(*usable_kernels().back());
  for (const Kernels* simd : usable_kernels()) EXPECT_EQ(exercise(*simd), baseline) << simd->name;
}

TEST(Kernels, OneSweepGivesWhatTwoWould) {
  Random random(4);
  const FeatureMatrix x = random_rows(2, 23, random);
  const std::vector<Lanes> inputs = random_lanes(2, random, -1, 1);
  std::vector<Lanes> apart = random_lanes(24, random, -1, 1);  // the weights, then the sum
  std::vector<Lanes> together = apart;
  kernels().add_outer(x.row(0), inputs[0], kLanes, apart.data());
  kernels().dot(x.row(1), apart.data(), inputs[1], kLanes, apart.back());
  kernels().add_then_dot(x.row(0), inputs[0], x.row(1), together.data(), inputs[1], kLanes, together.back());
  EXPECT_EQ(together, apart);
}

TEST(Kernels, DistanceLeavesOutExamplesThatLackALabel) {
  Random random(5);
  const std::vector<Lanes> q = random_lanes(37, random, 0, 1);
  std::vector<LaneRoles> roles;
  double expected = 0;
  for (const Lanes& lanes : q) {
    roles.push_back(random_cells(random));
    if (roles.back()[2] != kAbsent && roles.back()[15] != kAbsent) expected += std::abs(lanes[2] - lanes[15]);
  }
  const std::size_t length = blocks_for(q.size());
  for (const Kernels* simd : usable_kernels()) {
    std::vector<Lanes> labels(kLanes * length);
    simd->by_label(roles.data(), q.data(), q.size(), labels.data());
    EXPECT_NEAR(simd->distance(&labels[2 * length], &labels[15 * length], length), expected, 1e-5)
        << simd->name;
  }
}

TEST(Kernels, DecayIsTheExponential) {
  Random random(2);
  const std::vector<Lanes> inputs = random_lanes(100, random, -20, 0);
  std::vector<Lanes> outputs = inputs;
  kernels().decay(outputs.data(), outputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      EXPECT_NEAR(outputs[i][lane] / std::exp(inputs[i][lane]), 1, 2e-6);
  }
}

TEST(GaussianFeatures, ReproduceTheKernelWithFewerColumnsThanRows) {
  Random random(3);
  const FeatureMatrix points = random_rows(150, 2, random);
  GaussianFeatures gaussian(points, {}, 0.5, 1000, 1);
  while (!gaussian.done()) gaussian.step(serial_for);
  const FeatureMatrix features = gaussian.take_features();
  EXPECT_LT(features.columns, 100);
  for (std::size_t i = 0; i < points.rows; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const float* const a = points.row(i).values;
      const float* const b = points.row(j).values;
      const float* const first = features.row(i).values;
      ASSERT_NEAR(std::inner_product(first, first + features.columns, features.row(j).values, 0.0),
                  std::exp(-0.5 * (std::pow(a[0] - b[0], 2) + std::pow(a[1] - b[1], 2))), 2e-3);
    }
  }
}

}  // namespace
}  // namespace arcut
