#pragma once

#include "arcut/features/scaling.hpp"
#include "arcut/parallel.hpp"

namespace arcut {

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
