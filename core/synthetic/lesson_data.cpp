#include "arcut/synthetic/lesson_data.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "features/scaling.hpp"

namespace arcut {
namespace {

using std::numbers::pi;

constexpr int kMostGridNodes = 1 << 20;
constexpr int kPowerIterations = 200;

double in_hundredths(double value) {
  return std::round(100 * value) / 100;
}

// `along` runs from 0 to 1 over one class's curve.
std::array<double, 2> on_curve(PointShape shape, bool second, double along) {
  const double side = second ? -1 : 1;
  if (shape == PointShape::kMoons) {
    return {side * (0.56 * std::cos(pi * along) - 0.28), side * (0.85 * std::sin(pi * along) - 0.17)};
  }
  if (shape == PointShape::kRings) {
    const double radius = second ? 0.36 : 0.84;
    return {radius * std::cos(2 * pi * along), radius * std::sin(2 * pi * along)};
  }
  const double reach = std::sqrt(0.03 + 0.97 * along);  // evenly spaced along the arm
  return {side * 0.92 * reach * std::cos(2.4 * pi * reach), side * 0.92 * reach * std::sin(2.4 * pi * reach)};
}

Eigen::VectorXf leading_axis(const Eigen::MatrixXf& rows) {
  Eigen::VectorXf axis = Eigen::VectorXf::LinSpaced(rows.cols(), 1, 2);
  for (int i = 0; i < kPowerIterations; ++i) {
    const Eigen::VectorXf scores = rows.lazyProduct(axis);
    axis = rows.transpose().lazyProduct(scores).normalized();
  }
  return axis;
}

}  // namespace

Game generate_grid_game(int columns, int rows, std::uint64_t seed) {
  if (columns < 1 || rows < 1 || columns > kMostGridNodes / rows) {
    throw Error("a grid game has from 1 to " + std::to_string(kMostGridNodes) + " nodes");
  }
  Random random(seed);
  const double heading = random.uniform(0, 2 * pi);
  Game game;
  for (int node = 0; node < columns * rows; ++node) {
    const int column = node % columns;
    const int row = node / columns;
    const double slope =
        std::cos(heading) * ((column + 0.5) / columns - 0.5) + std::sin(heading) * ((row + 0.5) / rows - 0.5);
    game.unary.push_back(in_hundredths(5 * slope + 0.8 * random.normal()));
    if (column > 0) game.edges.push_back({node - 1, node, in_hundredths(random.uniform(0.05, 0.6))});
    if (row > 0) game.edges.push_back({node - columns, node, in_hundredths(random.uniform(0.05, 0.6))});
  }
  return game;
}

Dataset generate_points(PointShape shape, std::size_t count, std::uint64_t seed) {
  Random random(seed);
  const double noise = shape == PointShape::kSpirals ? 0.03 : 0.06;
  Dataset data{Schema::numbered(2, 1), FeatureMatrix::dense(count, 2), LabelMatrix(count, 1)};
  for (std::size_t row = 0; row < count; ++row) {
    const bool second = row % 2 == 1;
    const std::array<double, 2> place = on_curve(shape, second, random.uniform());
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const double value = place.at(axis) + noise * random.normal();
      data.features.values[2 * row + axis] = static_cast<float>(std::clamp(value, -1.0, 1.0));
    }
    data.labels(row, 0) = second ? 1 : 0;
  }
  return data;
}

Arms generate_arms(std::size_t count, std::uint64_t seed) {
  Arms arms{generate_points(PointShape::kSpirals, count, seed).features, {}};
  for (std::size_t row = 0; row < count; ++row) {
    // Turns the point from its spiral, of two, to its arm, of three.
    const double turn = 2 * pi * (static_cast<double>(row % 3) / 3 - static_cast<double>(row % 2) / 2);
    const double x = arms.features.values[2 * row];
    const double y = arms.features.values[2 * row + 1];
    arms.features.values[2 * row] = static_cast<float>(x * std::cos(turn) - y * std::sin(turn));
    arms.features.values[2 * row + 1] = static_cast<float>(x * std::sin(turn) + y * std::cos(turn));
    arms.classes.push_back(static_cast<Label>(row % 3));
  }
  return arms;
}

Matrix<float> principal_plane(const FeatureMatrix& features) {
  features.validate();
  using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  if (features.sparse() || features.values.empty()) throw Error("a principal plane needs dense rows");
  if (std::any_of(features.values.begin(), features.values.end(),
                  [](float value) { return std::isnan(value); }))
    throw Error("a principal plane needs rows with no missing value");
  const FeatureMatrix standard = scaled(features, fit_unit_columns(features, /*centred=*/true));
  Eigen::MatrixXf rows =
      Eigen::Map<const Rows>(standard.values.data(), static_cast<Eigen::Index>(features.rows),
                             static_cast<Eigen::Index>(features.columns));

  Matrix<float> plane(features.rows, 2);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Eigen::VectorXf direction = leading_axis(rows);
    const Eigen::VectorXf scores = rows.lazyProduct(direction);
    rows -= scores.lazyProduct(direction.transpose());
    const float low = scores.minCoeff();
    const float range = scores.maxCoeff() - low;
    for (std::size_t row = 0; range > 0 && row < features.rows; ++row) {
      plane(row, axis) = 2 * (scores[static_cast<Eigen::Index>(row)] - low) / range - 1;
    }
  }
  return plane;
}

}  // namespace arcut
