#include "features/moments.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arcut {
namespace {

template <class Visit>
void for_each_value(const FeatureMatrix& features, std::size_t first, std::size_t end, const Visit& visit) {
  for (std::size_t r = first; r < end; ++r) {
    const FeatureRow x = features.row(r);
    if (x.indices != nullptr) {
      for (std::size_t k = 0; k < x.size; ++k) visit(x.indices[k], x.values[k]);
    } else {
#pragma omp simd
      for (std::size_t k = 0; k < x.size; ++k) visit(k, x.values[k]);
    }
  }
}

// Counts and sums, by column, of the values that a batch of rows stores.
struct Tally {
  Tally() = default;

  Tally(const FeatureMatrix& features, std::size_t first, std::size_t end)
      : sum(features.columns),
        least(features.columns, std::numeric_limits<float>::max()),
        most(features.columns, std::numeric_limits<float>::lowest()),
        not_binary(features.columns),
        nonzero(features.columns),
        stored(features.columns),
        missing(features.columns) {
    for_each_value(features, first, end, [&](std::size_t c, float value) {
      const bool present = !std::isnan(value);
      const float known = present ? value : 0;
      const float low = least[c];
      const float high = most[c];
      ++stored[c];
      nonzero[c] += value != 0 ? 1 : 0;
      missing[c] += present ? 0 : 1;
      sum[c] += known;
      least[c] = value < low ? value : low;
      most[c] = value > high ? value : high;
      not_binary[c] += std::abs(known * (known - 1));
    });
  }

  void add(const Tally& other) {
    for (std::size_t c = 0; c < sum.size(); ++c) {
      sum[c] += other.sum[c];
      least[c] = std::min(least[c], other.least[c]);
      most[c] = std::max(most[c], other.most[c]);
      not_binary[c] += other.not_binary[c];
      nonzero[c] += other.nonzero[c];
      stored[c] += other.stored[c];
      missing[c] += other.missing[c];
    }
  }

  std::vector<double> sum;
  std::vector<float> least;
  std::vector<float> most;
  std::vector<float> not_binary;
  std::vector<std::uint32_t> nonzero;
  std::vector<std::uint32_t> stored;
  std::vector<std::uint32_t> missing;
};

}  // namespace

std::size_t row_batch_size(const FeatureMatrix& features) {
  const std::size_t row_size = 1 + features.values.size() / std::max<std::size_t>(features.rows, 1);
  return batch_size(features.rows, (16384 + 64 * features.columns) / row_size);
}

Moments column_moments(const FeatureMatrix& features, const ParallelFor& parallel) {
  const std::size_t size = row_batch_size(features);
  std::vector<Tally> tallies =
      map_batches(parallel, features.rows, size,
                  [&](std::size_t first, std::size_t end) { return Tally(features, first, end); });
  if (tallies.empty()) tallies.emplace_back(features, 0, 0);
  Tally& all = tallies.front();
  for (const Tally& part : std::span(tallies).subspan(1)) all.add(part);

  const auto rows = static_cast<double>(features.rows);
  Moments moments{std::move(all.sum),        std::vector<double>(features.columns),
                  std::move(all.least),      std::move(all.most),
                  std::move(all.not_binary), std::move(all.nonzero),
                  std::move(all.missing)};
  std::vector<double>& mean = moments.mean;
  for (std::size_t c = 0; c < features.columns; ++c) {
    mean[c] /= std::max(rows - moments.missing[c], 1.0);
    moments.variance[c] = (rows - all.stored[c]) * mean[c] * mean[c];
    if (all.stored[c] == features.rows) continue;
    moments.least[c] = std::min(moments.least[c], 0.0F);
    moments.most[c] = std::max(moments.most[c], 0.0F);
  }

  const auto squares = map_batches(parallel, features.rows, size, [&](std::size_t first, std::size_t end) {
    std::vector<double> own(features.columns);
    for_each_value(features, first, end, [&](std::size_t c, float value) {
      const double square = (value - mean[c]) * (value - mean[c]);
      own[c] += square > 0 ? square : 0;
    });
    return own;
  });
  for (const std::vector<double>& part : squares) {
    for (std::size_t c = 0; c < features.columns; ++c) moments.variance[c] += part[c];
  }
  for (double& sum : moments.variance) sum /= std::max(rows, 1.0);
  return moments;
}

}  // namespace arcut
