// Tests on 16 bytes of text at a time.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace arcut {

using Bytes [[gnu::vector_size(16)]] = unsigned char;

inline Bytes bytes_at(const char* text) {
  Bytes bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

// A bit for each byte at which a comparison holds.
template <class Comparison>
std::uint32_t bits_of(Comparison holds) {
#ifdef __SSE2__
  return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(holds)));
#else
  using Halves [[gnu::vector_size(16)]] = std::uint64_t;
  // The product adds up a different bit of each byte in its top byte.
  const Halves sums = (reinterpret_cast<Halves>(holds) & 0x8040201008040201) * 0x0101010101010101 >> 56U;
  return static_cast<std::uint32_t>(sums[0] | sums[1] << 8U);
#endif
}

// The number of bytes before the first that `ends`, which must take a byte or Bytes alike.
template <class Ends>
std::size_t length_before(std::string_view text, const Ends& ends) {
  std::size_t length = 0;
  for (; length + sizeof(Bytes) <= text.size(); length += sizeof(Bytes)) {
    const std::uint32_t found = bits_of(ends(bytes_at(text.data() + length)));
    if (found != 0) return length + static_cast<unsigned>(__builtin_ctz(found));
  }
  while (length < text.size() && !ends(static_cast<unsigned char>(text[length]))) ++length;
  return length;
}

// A test for length_before.
template <char... kLetters>
inline constexpr auto kAnyOf = [](auto bytes) { return ((bytes == kLetters) | ...); };

}  // namespace arcut
