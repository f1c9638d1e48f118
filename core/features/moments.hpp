#pragma once

#include <cstdint>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

// Statistics of each column, which count the zeros that sparse rows leave out. Each statistic has an array of
// its own, so that the loop over a row is vectorised.
struct Moments {
  std::vector<double> mean;
  std::vector<double> variance;  // once missing values are filled by the mean
  std::vector<float> least;
  std::vector<float> most;
  std::vector<float> not_binary;       // above 0 if some value is neither 0 nor 1
  std::vector<std::uint32_t> nonzero;  // a missing value counts
  std::vector<std::uint32_t> missing;
};

Moments column_moments(const FeatureMatrix& features, const ParallelFor& parallel = serial_for);

// How many rows a job needs to repay the cost of a thread, and of its own arrays with an entry for each
// column.
std::size_t row_batch_size(const FeatureMatrix& features);

}  // namespace arcut
