#pragma once

#include <cfloat>
#include <cstdint>
#include <vector>

#include "arcut/features/scaling.hpp"
#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

// Statistics of each column, which count the zeros that sparse rows leave out. Each statistic has an array of
// its own, so that the loop over a row is vectorised.
struct Moments {
  explicit Moments(std::size_t columns = 0)
      : mean(columns),
        variance(columns),
        least(columns, FLT_MAX),
        most(columns, -FLT_MAX),
        not_binary(columns),
        nonzero(columns),
        missing(columns),
        stored(columns) {}

  std::vector<double> mean;
  std::vector<double> variance;  // once missing values are filled by the mean
  std::vector<float> least;
  std::vector<float> most;
  std::vector<float> not_binary;       // above 0 if some value is neither 0 nor 1
  std::vector<std::uint32_t> nonzero;  // a missing value counts
  std::vector<std::uint32_t> missing;
  std::vector<std::uint32_t> stored;
};

Moments column_moments(const FeatureMatrix& features, const ParallelFor& parallel = serial_for);

// How many rows a job needs to repay the cost of a thread, and of its own arrays with an entry for each
// column.
std::size_t row_batch_size(const FeatureMatrix& features);

// Whether so few values are not 0 that rows are best kept sparse, however they are stored now.
bool is_mostly_zero(const FeatureMatrix& features);

// Scaled rows have a mean squared length of 1, so that λ and γ mean the same for any data. Quantiles are
// never sparse. A missing value becomes its column's mean.
Scaling fit_plain_scaling(const FeatureMatrix& features, ScalingKind kind, bool sparse,
                          const ParallelFor& parallel = serial_for);

// The same, but it keeps two kinds of column that plain scaling would flatten. Far outliers are clipped, so
// that they do not set a deviation or a range. In a column with only one value, such as 1, a missing value is
// read as a different one.
Scaling fit_scaling(const FeatureMatrix& features, ScalingKind kind, bool sparse,
                    const ParallelFor& parallel = serial_for);

// Each column to a mean square of 1, about its mean if `centred` and otherwise about 0. Nothing is clipped,
// so a linear model's weights can take this scaling in.
Scaling fit_unit_columns(const FeatureMatrix& features, bool centred);

FeatureMatrix scaled(FeatureMatrix features, const Scaling& scaling,
                     const ParallelFor& parallel = serial_for);

}  // namespace arcut
