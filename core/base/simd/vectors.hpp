// 128-bit vectors, which every target has. Their operators work lane by lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace arcut {

inline constexpr std::size_t kQuad = 4;

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;
using Doubles [[gnu::vector_size(16)]] = double;

inline Floats floats_at(const float* values) {
  Floats floats;
  std::memcpy(&floats, values, sizeof floats);
  return floats;
}

inline float sum_of(Floats floats) {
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
inline bool any(Ints holds) {
#ifdef __SSE__
  return _mm_movemask_ps(reinterpret_cast<__m128>(holds)) != 0;
#else
  using Halves [[gnu::vector_size(16)]] = std::int64_t;
  const auto halves = reinterpret_cast<Halves>(holds);
  return (halves[0] | halves[1]) != 0;
#endif
}

}  // namespace arcut
