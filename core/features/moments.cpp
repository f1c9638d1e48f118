#include <algorithm>
#include <cmath>

#include "features/scaling.hpp"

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

// Counts the values that a batch of rows stores. Until the batches are added up, `mean` holds their sum.
Moments tally(const FeatureMatrix& features, std::size_t first, std::size_t end) {
  Moments found(features.columns);
  for_each_value(features, first, end, [&](std::size_t c, float value) {
    const bool present = !std::isnan(value);
    const float known = present ? value : 0;
    const float low = found.least[c];
    const float high = found.most[c];
    ++found.stored[c];
    found.nonzero[c] += value != 0 ? 1 : 0;
    found.missing[c] += present ? 0 : 1;
    found.mean[c] += known;
    found.least[c] = value < low ? value : low;
    found.most[c] = value > high ? value : high;
    found.not_binary[c] += std::abs(known * (known - 1));
  });
  return found;
}

void add_tally(const Moments& part, Moments& all) {
  for (std::size_t c = 0; c < all.mean.size(); ++c) {
    all.mean[c] += part.mean[c];
    all.least[c] = std::min(all.least[c], part.least[c]);
    all.most[c] = std::max(all.most[c], part.most[c]);
    all.not_binary[c] += part.not_binary[c];
    all.nonzero[c] += part.nonzero[c];
    all.stored[c] += part.stored[c];
    all.missing[c] += part.missing[c];
  }
}

}  // namespace

std::size_t row_batch_size(const FeatureMatrix& features) {
  const std::size_t row_size = 1 + features.values.size() / std::max<std::size_t>(features.rows, 1);
  return batch_size(features.rows, (16384 + 64 * features.columns) / row_size);
}

Moments column_moments(const FeatureMatrix& features, const ParallelFor& parallel) {
  const std::size_t size = row_batch_size(features);
  const auto tally_rows = [&](std::size_t first, std::size_t end) { return tally(features, first, end); };
  Moments moments(features.columns);
  for (const Moments& part : map_batches(parallel, features.rows, size, tally_rows)) add_tally(part, moments);

  const auto rows = static_cast<double>(features.rows);
  std::vector<double>& mean = moments.mean;
  for (std::size_t c = 0; c < features.columns; ++c) {
    mean[c] /= std::max(rows - moments.missing[c], 1.0);
    moments.variance[c] = (rows - moments.stored[c]) * mean[c] * mean[c];
    if (moments.stored[c] == features.rows) continue;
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
