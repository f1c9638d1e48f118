#include "features/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arcut {
namespace {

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

}  // namespace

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

}  // namespace arcut
