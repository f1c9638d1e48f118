#include "learn/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace arcut {
namespace {

constexpr std::size_t kQuantiles = 33;
constexpr std::size_t kRowsForQuantiles = 20000;
constexpr float kLargestScaled = 1e6F;  // so that a wild value at prediction cannot overflow

// By column, with the zeros that sparse rows leave out. Apart, so that the loop over a row is vectorised.
struct Moments {
  explicit Moments(const FeatureMatrix& features);

  std::vector<double> mean;
  std::vector<double> variance;  // once missing values are filled by the mean
  std::vector<float> least;
  std::vector<float> most;
  std::vector<float> not_binary;
  std::vector<std::uint32_t> nonzero;
};

template <class Visit>
void for_each_value(const FeatureMatrix& features, const Visit& visit) {
  for (std::size_t r = 0; r < features.rows; ++r) {
    const FeatureRow x = features.row(r);
    if (x.indices != nullptr) {
      for (std::size_t k = 0; k < x.size; ++k) visit(x.indices[k], x.values[k]);
    } else {
#pragma omp simd
      for (std::size_t k = 0; k < x.size; ++k) visit(k, x.values[k]);
    }
  }
}

Moments::Moments(const FeatureMatrix& features)
    : mean(features.columns),
      variance(features.columns),
      least(features.columns, std::numeric_limits<float>::max()),
      most(features.columns, std::numeric_limits<float>::lowest()),
      not_binary(features.columns),
      nonzero(features.columns) {
  std::vector<std::uint32_t> stored(features.columns);
  std::vector<std::uint32_t> missing(features.columns);
  for_each_value(features, [&](std::size_t c, float value) {
    const bool present = !std::isnan(value);
    const float known = present ? value : 0;
    const float low = least[c];
    const float high = most[c];
    ++stored[c];
    nonzero[c] += value != 0 ? 1 : 0;
    missing[c] += present ? 0 : 1;
    mean[c] += known;
    least[c] = value < low ? value : low;
    most[c] = value > high ? value : high;
    not_binary[c] += std::abs(known * (known - 1));
  });
  const auto rows = static_cast<double>(features.rows);
  for (std::size_t c = 0; c < features.columns; ++c) {
    mean[c] /= std::max(rows - missing[c], 1.0);
    variance[c] = (rows - stored[c]) * mean[c] * mean[c];
    if (stored[c] == features.rows) continue;
    least[c] = std::min(least[c], 0.0F);
    most[c] = std::max(most[c], 0.0F);
  }
  for_each_value(features, [&](std::size_t c, float value) {
    const double square = (value - mean[c]) * (value - mean[c]);
    variance[c] += square > 0 ? square : 0;
  });
  for (double& sum : variance) sum /= rows;
}

Matrix<float> find_quantiles(const FeatureMatrix& dense, const std::vector<float>& fill) {
  Matrix<float> quantiles(dense.columns, kQuantiles);
  const std::size_t stride = 1 + dense.rows / kRowsForQuantiles;
  std::vector<float> column;
  for (std::size_t c = 0; c < dense.columns; ++c) {
    column.clear();
    for (std::size_t r = 0; r < dense.rows; r += stride) {
      const float value = dense.row(r).values[c];
      column.push_back(std::isnan(value) ? fill[c] : value);
    }
    std::sort(column.begin(), column.end());
    for (std::size_t k = 0; k < kQuantiles; ++k)
      quantiles(c, k) = column[k * (column.size() - 1) / (kQuantiles - 1)];
  }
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

// What comes before centring: filling, then ranks or unit rows.
void reshape(FeatureMatrix& features, const Scaling& scaling) {
  for (std::size_t r = 0; r < features.rows; ++r) {
    const FeatureRow x = features.row(r);
    const std::span<float> values(features.values.data() + (x.values - features.values.data()), x.size);
    for (std::size_t k = 0; k < x.size; ++k) {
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
}

// A 0 in a centred column will not stay 0, so it needs a place in its row.
void store_centred_columns(FeatureMatrix& sparse, const std::vector<float>& centre) {
  std::vector<std::uint32_t> centred;
  for (std::uint32_t c = 0; c < centre.size(); ++c) {
    if (centre[c] != 0) centred.push_back(c);
  }
  if (centred.empty()) return;
  FeatureMatrix wider{sparse.rows, sparse.columns, {}, {}, {0}};
  for (std::size_t r = 0; r < sparse.rows; ++r) {
    const FeatureRow x = sparse.row(r);
    std::set_union(x.indices, x.indices + x.size, centred.begin(), centred.end(),
                   std::back_inserter(wider.indices));
    for (std::size_t k = 0; wider.values.size() < wider.indices.size();) {
      const bool stored = k < x.size && x.indices[k] == wider.indices[wider.values.size()];
      wider.values.push_back(stored ? x.values[k++] : 0);
    }
    wider.row_starts.push_back(wider.values.size());
  }
  sparse = std::move(wider);
}

}  // namespace

bool is_mostly_zero(const FeatureMatrix& features) {
  const auto zeros = std::count(features.values.begin(), features.values.end(), 0.0F);
  return static_cast<double>(features.values.size() - zeros) <
         0.15 * static_cast<double>(features.rows) * static_cast<double>(features.columns);
}

Scaling fit_scaling(const FeatureMatrix& features, ScalingKind kind, bool sparse) {
  Moments moments(features);
  Scaling scaling{kind, {moments.mean.begin(), moments.mean.end()}};
  if (kind == ScalingKind::kQuantile || kind == ScalingKind::kUnitRows) {
    FeatureMatrix reshaped = with_layout(features, sparse);
    if (kind == ScalingKind::kQuantile) scaling.quantiles = find_quantiles(reshaped, scaling.fill);
    reshape(reshaped, scaling);
    moments = Moments(reshaped);
  }
  scaling.sparse = sparse;
  for (std::size_t c = 0; c < features.columns; ++c) {
    const bool centred = !sparse || 2 * std::size_t{moments.nonzero[c]} > features.rows;
    scaling.centre.push_back(centred ? static_cast<float>(moments.mean[c]) : 0);
  }

  std::vector<double> factors(features.columns);
  double squared_length = 0;
  for (std::size_t c = 0; c < factors.size(); ++c) {
    const double range = double{moments.most[c]} - moments.least[c];
    if (!(range > 1e-30)) continue;
    // Standardising a 0/1 column would make a rare category outweigh all else.
    const bool standard = kind == ScalingKind::kStandard && moments.not_binary[c] > 0;
    factors[c] =
        standard ? 1 / std::sqrt(moments.variance[c]) : 1 / (kind == ScalingKind::kRange ? range : 1);
    squared_length +=
        factors[c] * factors[c] * (moments.variance[c] + std::pow(moments.mean[c] - scaling.centre[c], 2));
  }
  for (const double factor : factors) {
    scaling.factor.push_back(factor > 0 ? static_cast<float>(factor / std::sqrt(squared_length)) : 0);
  }
  return scaling;
}

FeatureMatrix scaled(FeatureMatrix features, const Scaling& scaling) {
  features = with_layout(std::move(features), scaling.sparse);
  reshape(features, scaling);
  // Also turns the NaN of an overflow times 0 into a number.
  const auto bounded = [](float value) { return std::max(-kLargestScaled, std::min(kLargestScaled, value)); };
  if (features.sparse()) {
    store_centred_columns(features, scaling.centre);
    for (std::size_t k = 0; k < features.values.size(); ++k) {
      const std::size_t c = features.indices[k];
      features.values[k] = bounded((features.values[k] - scaling.centre[c]) * scaling.factor[c]);
    }
    return features;
  }
  for (std::size_t r = 0; r < features.rows; ++r) {
    float* const row = features.values.data() + r * features.columns;
    for (std::size_t c = 0; c < features.columns; ++c)
      row[c] = bounded((row[c] - scaling.centre[c]) * scaling.factor[c]);
  }
  return features;
}

}  // namespace arcut
