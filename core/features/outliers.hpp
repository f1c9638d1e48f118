// Finds the limits at which to winsorise columns that have far outliers, such as −999 for "not measured".
//
// The outliers lie beyond fences like Tukey's, but far wider, and set around the shortest interval that holds
// three quarters of a column's distinct values. So a code counts once however many rows hold it.
#pragma once

#include <vector>

#include "features/moments.hpp"

namespace arcut {

struct Interval {
  float least = 0;
  float most = 0;

  bool operator==(const Interval&) const = default;
};

// For each column, an interval that reaches a little past its ordinary values, so that a clipped outlier
// still stands apart. A side that has no outlier is left at the end of the floats. Empty if no column has
// any.
std::vector<Interval> outlier_limits(const FeatureMatrix& features, const Moments& moments);

}  // namespace arcut
