#include <algorithm>
#include <numeric>

#include "base/simd/kernels.hpp"

namespace arcut {

extern const Kernels kBaselineKernels;

#ifdef ARCUT_WIDE_KERNELS
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;

std::span<const Kernels* const> usable_kernels() {
  static constexpr std::array kAll{&kAvx512Kernels, &kAvx2Kernels, &kBaselineKernels};
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  return std::span(kAll).last(1 + static_cast<std::size_t>(avx2) + static_cast<std::size_t>(avx512));
}
#else
std::span<const Kernels* const> usable_kernels() {
  static constexpr std::array kAll{&kBaselineKernels};
  return kAll;
}
#endif

float squared_length(FeatureRow x) {
  std::array<float, 8> sums{};
  std::size_t k = 0;
  for (; k + sums.size() <= x.size; k += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane)
      sums[lane] += x.values[k + lane] * x.values[k + lane];
  }
  for (; k < x.size; ++k) sums[0] += x.values[k] * x.values[k];
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

void dot_rows(const FeatureMatrix& features, std::span<const std::size_t> rows, const Lanes* weights,
              Lanes* sums) {
  const Kernels& simd = kernels();
  if (features.sparse()) {
    for (const std::size_t row : rows) simd.dot(features.row(row), weights, {}, kLanes, *sums++);
    return;
  }
  std::array<const float*, 64> starts{};
  for (std::size_t first = 0; first < rows.size(); first += starts.size()) {
    const std::size_t count = std::min(starts.size(), rows.size() - first);
    for (std::size_t i = 0; i < count; ++i) starts[i] = features.row(rows[first + i]).values;
    simd.dot_rows(starts.data(), count, features.columns, weights, sums + first);
  }
}

void add_outer_rows(const FeatureMatrix& features, std::span<const std::size_t> rows,
                    std::array<std::size_t, 2> columns, const Lanes* changes, std::size_t stride,
                    Lanes* weights) {
  const Kernels& simd = kernels();
  if (features.sparse()) {
    for (std::size_t i = 0; i < rows.size(); ++i)
      simd.add_outer(features.row(rows[i]), changes[i * stride], kLanes, weights);
    return;
  }
  const auto [first, end] = columns;
  std::vector<const float*> starts;
  for (const std::size_t row : rows) starts.push_back(features.row(row).values + first);
  simd.add_outer_rows(starts.data(), starts.size(), end - first, changes, stride, weights + first);
}

}  // namespace arcut
