#include "features/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arcut {
namespace {

constexpr std::size_t kQuantiles = 33;
constexpr std::size_t kLeastBlock = 3;
constexpr std::size_t kRowsForQuantiles = 20000;
constexpr double kLeastSpread = 1e-30;  // its inverse must fit a float
constexpr float kLargestScaled = 1e6F;  // so that a wild value at prediction cannot overflow

struct Interval {
  float least = 0;
  float most = 0;

  bool operator==(const Interval&) const = default;
};

constexpr std::uint32_t kSampledValues = 512;
constexpr double kFenceWidths = 5;  // about 13 deviations from the mean of a normal column
constexpr double kMarginWidths = 0.5;
constexpr Interval kNoLimits{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};

// Samples evenly from the values other than 0, in each column that is not 0/1. A sample of rows would see too
// little of a sparse column.
std::vector<std::vector<float>> sample_columns(const FeatureMatrix& features, const Moments& moments) {
  std::vector<std::vector<float>> samples(features.columns);
  std::vector<std::uint32_t> to_skip(features.columns);
  for (std::size_t r = 0; r < features.rows; ++r) {
    const FeatureRow x = features.row(r);
    for (std::size_t k = 0; k < x.size; ++k) {
      const std::size_t c = x.column(k);
      if (moments.not_binary[c] == 0 || x.values[k] == 0 || std::isnan(x.values[k])) continue;
      if (to_skip[c] > 0) {
        --to_skip[c];
        continue;
      }
      samples[c].push_back(x.values[k]);
      to_skip[c] = (moments.nonzero[c] - moments.missing[c]) / kSampledValues;
    }
  }
  return samples;
}

Interval limits_of(std::vector<float> values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (values.size() < 3) return kNoLimits;

  const std::size_t span = 3 * values.size() / 4 - 1;
  const auto width_from = [&](std::size_t first) { return double{values[first + span]} - values[first]; };
  std::size_t first = 0;
  for (std::size_t k = 1; k + span < values.size(); ++k) {
    if (width_from(k) < width_from(first)) first = k;
  }
  const double width = width_from(first);
  const auto begin = std::lower_bound(values.begin(), values.end(), values[first] - kFenceWidths * width);
  const auto end = std::upper_bound(begin, values.end(), values[first + span] + kFenceWidths * width);

  Interval limits = kNoLimits;
  if (begin != values.begin()) limits.least = static_cast<float>(*begin - kMarginWidths * width);
  if (end != values.end()) limits.most = static_cast<float>(*(end - 1) + kMarginWidths * width);
  return limits;
}

// Finds the limits at which to winsorise columns that have far outliers, such as −999 for "not measured".
//
// The outliers lie beyond fences like Tukey's, but far wider, and set around the shortest interval that holds
// three quarters of a column's distinct values. So a code counts once however many rows hold it.
//
// For each column, an interval that reaches a little past its ordinary values, so that a clipped outlier
// still stands apart. A side that has no outlier is left at the end of the floats. Empty if no column has
// any.
std::vector<Interval> outlier_limits(const FeatureMatrix& features, const Moments& moments) {
  std::vector<std::vector<float>> samples = sample_columns(features, moments);
  std::vector<Interval> limits;
  for (std::size_t c = 0; c < features.columns; ++c) {
    std::vector<float>& values = samples[c];
    if (values.empty()) continue;
    values.push_back(moments.least[c]);
    values.push_back(moments.most[c]);
    if (moments.nonzero[c] < features.rows) values.push_back(0);
    const Interval found = limits_of(std::move(values));
    if (found == kNoLimits) continue;
    limits.resize(features.columns, kNoLimits);
    limits[c] = found;
  }
  return limits;
}

// Each quantile is the mean of its own block of the sorted column, so that none gives one cell away.
Matrix<float> find_quantiles(const FeatureMatrix& dense, const std::vector<float>& fill,
                             const ParallelFor& parallel) {
  Matrix<float> quantiles(dense.columns, std::clamp<std::size_t>(dense.rows / kLeastBlock, 2, kQuantiles));
  const std::size_t stride = 1 + dense.rows / kRowsForQuantiles;
  parallel(dense.columns, [&](std::size_t c) {
    std::vector<float> column;
    for (std::size_t r = 0; r < dense.rows; r += stride) {
      const float value = dense.row(r).values[c];
      column.push_back(std::isnan(value) ? fill[c] : value);
    }
    std::sort(column.begin(), column.end());
    for (std::size_t k = 0; k < quantiles.columns; ++k) {
      const std::size_t first = k * column.size() / quantiles.columns;
      const std::size_t end = std::max((k + 1) * column.size() / quantiles.columns, first + 1);
      const double sum = std::accumulate(column.data() + first, column.data() + end, 0.0);
      quantiles(c, k) = static_cast<float>(sum / static_cast<double>(end - first));
    }
  });
  return quantiles;
}

// From 0 to 1, linear between the quantiles. A value that several of them share takes their middle.
float rank(std::span<const float> quantiles, float value) {
  int below = 0;
  int up_to = 0;
  for (const float quantile : quantiles) {
    below += static_cast<int>(quantile < value);
    up_to += static_cast<int>(quantile <= value);
  }
  const auto last = static_cast<int>(quantiles.size()) - 1;
  double position = std::clamp((below + up_to - 1) / 2.0, 0.0, static_cast<double>(last));
  if (below == up_to && below > 0 && below <= last) {
    const double low = quantiles[below - 1];
    position = below - 1 + (value - low) / (quantiles[below] - low);
  }
  return static_cast<float>(position / last);
}

// Calls visit(row, its values) for each row.
template <class Visit>
void change_rows(FeatureMatrix& features, const ParallelFor& parallel, const Visit& visit) {
  for_batches(parallel, features.rows, row_batch_size(features), [&](std::size_t first, std::size_t end) {
    for (std::size_t r = first; r < end; ++r) {
      const FeatureRow x = features.row(r);
      visit(x, std::span(features.values.data() + (x.values - features.values.data()), x.size));
    }
  });
}

// Leaves a missing value missing.
void clip(FeatureRow x, std::span<float> values, const Scaling& scaling) {
  if (scaling.least.empty()) return;
  for (std::size_t k = 0; k < x.size; ++k) {
    const std::size_t c = x.column(k);
    values[k] = std::min(std::max(values[k], scaling.least[c]), scaling.most[c]);
  }
}

// What comes before centring: clipping, filling, then ranks or unit rows.
void reshape(FeatureRow x, std::span<float> values, const Scaling& scaling) {
  clip(x, values, scaling);
  int missing = 0;
  for (const float value : values) missing += static_cast<int>(std::isnan(value));
  for (std::size_t k = 0; missing > 0 && k < x.size; ++k) {
    if (std::isnan(values[k])) values[k] = scaling.fill[x.column(k)];
  }
  if (scaling.kind == ScalingKind::kQuantile) {
    for (std::size_t k = 0; k < x.size; ++k) values[k] = rank(scaling.quantiles.row(k), values[k]);
  } else if (scaling.kind == ScalingKind::kUnitRows) {
    double square = 0;
    for (const double value : values) square += value * value;
    const double factor = square > 0 ? 1 / std::sqrt(square) : 0;
    for (float& value : values) value = static_cast<float>(value * factor);
  }
}

// A 0 in a centred column will not stay 0, so it needs a place in its row. The rows move apart within their
// arrays, from the last on, so that the data is never held twice.
void store_centred_columns(FeatureMatrix& sparse, const std::vector<float>& centre,
                           const ParallelFor& parallel) {
  std::vector<std::uint32_t> centred;
  for (std::uint32_t c = 0; c < centre.size(); ++c) {
    if (centre[c] != 0) centred.push_back(c);
  }
  if (centred.empty()) return;
  const auto stored =
      map_batches(parallel, sparse.rows, row_batch_size(sparse), [&](std::size_t first, std::size_t end) {
        return static_cast<std::size_t>(std::count_if(sparse.indices.data() + sparse.row_starts[first],
                                                      sparse.indices.data() + sparse.row_starts[end],
                                                      [&](std::uint32_t c) { return centre[c] != 0; }));
      });
  std::size_t from = sparse.values.size();
  std::size_t to =
      from + centred.size() * sparse.rows - std::accumulate(stored.begin(), stored.end(), std::size_t{0});
  sparse.values.reserve(to);
  sparse.values.resize(to);
  sparse.indices.reserve(to);
  sparse.indices.resize(to);
  const auto put = [&](std::uint32_t column, float value) {
    --to;
    sparse.indices[to] = column;
    sparse.values[to] = value;
  };
  for (std::size_t r = sparse.rows; to > from; --r) {
    sparse.row_starts[r] = to;
    auto wanted = centred.rbegin();
    for (; from > sparse.row_starts[r - 1]; --from) {
      const std::uint32_t column = sparse.indices[from - 1];
      for (; wanted != centred.rend() && *wanted >= column; ++wanted) {
        if (*wanted > column) put(*wanted, 0);
      }
      put(column, sparse.values[from - 1]);
    }
    for (; wanted != centred.rend(); ++wanted) put(*wanted, 0);
  }
}

double mean_square(const Moments& moments, std::size_t column, float centre) {
  return moments.variance[column] + std::pow(moments.mean[column] - centre, 2);
}

// Such a column is a tick box: all that it tells is whether it was filled in.
bool is_value_or_gap(const Moments& moments, std::size_t column) {
  return moments.missing[column] > 0 && moments.least[column] == moments.most[column];
}

// Adds the quantiles, centres and factors to a scaling that has its limits and fills. The moments are those
// of the clipped features, so they hold for as long as gaps take the mean and nothing else changes.
Scaling completed(Scaling scaling, const FeatureMatrix& features, Moments moments,
                  const ParallelFor& parallel) {
  const bool filled_by_means = scaling.fill == std::vector<float>(moments.mean.begin(), moments.mean.end());
  if (!filled_by_means || scaling.kind == ScalingKind::kQuantile || scaling.kind == ScalingKind::kUnitRows) {
    FeatureMatrix reshaped = with_layout(features, scaling.sparse);
    if (scaling.kind == ScalingKind::kQuantile)
      scaling.quantiles = find_quantiles(reshaped, scaling.fill, parallel);
    change_rows(reshaped, parallel,
                [&](FeatureRow x, std::span<float> values) { reshape(x, values, scaling); });
    moments = column_moments(reshaped, parallel);
  }
  for (std::size_t c = 0; c < features.columns; ++c) {
    const bool centred = !scaling.sparse || 2 * std::size_t{moments.nonzero[c]} > features.rows;
    scaling.centre.push_back(centred ? static_cast<float>(moments.mean[c]) : 0);
  }

  std::vector<double> factors(features.columns);
  double squared_length = 0;
  for (std::size_t c = 0; c < factors.size(); ++c) {
    const double range = double{moments.most[c]} - moments.least[c];
    if (!(range > kLeastSpread)) continue;
    // Standardising a 0/1 column would make a rare category outweigh all else.
    const bool standard = scaling.kind == ScalingKind::kStandard && moments.not_binary[c] > 0;
    factors[c] =
        standard ? 1 / std::sqrt(moments.variance[c]) : 1 / (scaling.kind == ScalingKind::kRange ? range : 1);
    squared_length += factors[c] * factors[c] * mean_square(moments, c, scaling.centre[c]);
  }
  for (const double factor : factors) {
    scaling.factor.push_back(factor > 0 ? static_cast<float>(factor / std::sqrt(squared_length)) : 0);
  }
  return scaling;
}

}  // namespace

bool Scaling::fits(std::size_t width) const {
  if (fill.size() != width || factor.size() != width || centre.size() != width) return false;
  if (least.size() != most.size() || (!most.empty() && most.size() != width)) return false;
  if (kind != ScalingKind::kQuantile) return true;
  if (sparse || quantiles.columns < 2 || !quantiles.has_shape(width, quantiles.columns)) return false;
  for (std::size_t c = 0; c < width; ++c) {
    if (!std::is_sorted(quantiles.row(c).begin(), quantiles.row(c).end())) return false;
  }
  return true;
}

bool is_mostly_zero(const FeatureMatrix& features) {
  const double limit = 0.15 * static_cast<double>(features.rows) * static_cast<double>(features.columns);
  if (static_cast<double>(features.values.size()) < limit) return true;
  double nonzero = 0;
  for (std::size_t r = 0; r < features.rows && nonzero < limit; ++r) {
    const FeatureRow x = features.row(r);
    nonzero += static_cast<double>(x.size - std::count(x.values, x.values + x.size, 0.0F));
  }
  return nonzero < limit;
}

Scaling fit_plain_scaling(const FeatureMatrix& features, ScalingKind kind, bool sparse,
                          const ParallelFor& parallel) {
  const Moments moments = column_moments(features, parallel);
  const Scaling scaling{.kind = kind, .fill = {moments.mean.begin(), moments.mean.end()}, .sparse = sparse};
  return completed(scaling, features, moments, parallel);
}

Scaling fit_scaling(const FeatureMatrix& features, ScalingKind kind, bool sparse,
                    const ParallelFor& parallel) {
  Moments moments = column_moments(features, parallel);
  Scaling scaling{.kind = kind, .sparse = sparse};
  if (kind == ScalingKind::kStandard || kind == ScalingKind::kRange) {
    for (const auto [least, most] : outlier_limits(features, moments)) {
      // A 0 that a sparse row leaves out cannot be clipped.
      scaling.least.push_back(sparse ? std::min(least, 0.0F) : least);
      scaling.most.push_back(sparse ? std::max(most, 0.0F) : most);
    }
  }
  if (!scaling.least.empty()) {
    FeatureMatrix clipped = with_layout(features, sparse);
    change_rows(clipped, parallel, [&](FeatureRow x, std::span<float> values) { clip(x, values, scaling); });
    moments = column_moments(clipped, parallel);
  }
  scaling.fill.assign(moments.mean.begin(), moments.mean.end());
  for (std::size_t c = 0; c < features.columns; ++c) {
    if (is_value_or_gap(moments, c)) scaling.fill[c] = moments.least[c] == 0 ? 1 : 0;
  }
  return completed(std::move(scaling), features, std::move(moments), parallel);
}

Scaling fit_unit_columns(const FeatureMatrix& features, bool centred) {
  const Moments moments = column_moments(features);
  Scaling scaling{.fill = {moments.mean.begin(), moments.mean.end()}};
  scaling.centre = centred ? scaling.fill : std::vector<float>(features.columns);
  for (std::size_t c = 0; c < features.columns; ++c) {
    const double size = std::sqrt(mean_square(moments, c, scaling.centre[c]));
    scaling.factor.push_back(size > kLeastSpread ? static_cast<float>(1 / size) : 0);
  }
  return scaling;
}

FeatureMatrix scaled(FeatureMatrix features, const Scaling& scaling, const ParallelFor& parallel) {
  features = with_layout(std::move(features), scaling.sparse);
  if (features.sparse()) store_centred_columns(features, scaling.centre, parallel);
  change_rows(features, parallel, [&](FeatureRow x, std::span<float> values) {
    reshape(x, values, scaling);
    // The bounds also turn the NaN of an overflow times 0 into a number.
    const auto scale = [&](std::size_t k, std::size_t c) {
      const float value = (values[k] - scaling.centre[c]) * scaling.factor[c];
      const float below = value < kLargestScaled ? value : kLargestScaled;
      values[k] = below > -kLargestScaled ? below : -kLargestScaled;
    };
    if (x.indices != nullptr) {
      for (std::size_t k = 0; k < x.size; ++k) scale(k, x.indices[k]);
    } else {
      for (std::size_t k = 0; k < x.size; ++k) scale(k, k);
    }
  });
  return features;
}

}  // namespace arcut
