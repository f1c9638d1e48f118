// How a model brings its columns to a common size.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// What a column is divided by, or replaced with.
enum class ScalingKind : std::uint8_t {
  kNone,      // columns keep their relative sizes
  kStandard,  // each column by its deviation
  kRange,     // each column by its range
  kQuantile,  // each value by its rank in the training column
  kUnitRows,  // each row to length 1
};

constexpr std::array<std::string_view, 5> names_of(ScalingKind /*kind*/) {
  return {"none", "standard", "range", "quantile", "unit-rows"};
}

// Values are clipped to `least` and `most`; missing ones take `fill`; values become ranks or rows get length
// 1, if the kind says so; then each column becomes (x − centre) × factor.
struct Scaling {
  ScalingKind kind = ScalingKind::kStandard;
  std::vector<float> fill;
  std::vector<float> centre;
  std::vector<float> factor;
  Matrix<float> quantiles;   // kQuantile: a row of rising values for each column
  bool sparse = false;       // the scaled rows are; then only columns that are mostly filled have a centre
  std::vector<float> least;  // both empty where no column had far outliers
  std::vector<float> most;

  // Whether the parts fit each other, and rows of this width.
  bool fits(std::size_t width) const;

  ARCUT_FIELDS(kind, fill, centre, factor, quantiles, sparse, least, most)
};

}  // namespace arcut
