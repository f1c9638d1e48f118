// 128-bit vectors, which every target has. Their operators work lane by lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace arcut {

inline constexpr std::size_t kSimdWidth = 4;

using Float4 [[gnu::vector_size(16)]] = float;
using Int4 [[gnu::vector_size(16)]] = std::int32_t;
using Double2 [[gnu::vector_size(16)]] = double;

inline Float4 floats_at(const float* values) {
  Float4 floats;
  std::memcpy(&floats, values, sizeof floats);
  return floats;
}

inline float sum_of(Float4 floats) {
  return (floats[0] + floats[2]) + (floats[1] + floats[3]);
}

template <class Vector>
Vector smaller(Vector a, Vector b) {
  return a < b ? a : b;
}

template <class Vector>
Vector larger(Vector a, Vector b) {
  return a > b ? a : b;
}

// Whether a comparison holds in any lane.
inline bool any(Int4 holds) {
  using Halves [[gnu::vector_size(16)]] = std::int64_t;
  const auto halves = reinterpret_cast<Halves>(holds);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace arcut
