// Tests on 16 bytes of text at a time.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "data/text_file.hpp"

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

// Goes through the marks of a table's text, which it finds 64 bytes at a time. A mark is a separator, a
// quote, a blank, a line end or another control character.
class Delimiters {
 public:
  Delimiters(std::string_view text, char separator)
      : block_(text.data()),
        end_(end_of(text)),
        separator_(separator),
        found_(marks_at(block_, end_, separator)) {}

  // The end of the text once there are no more.
  const char* next() {
    while (found_ == 0) {
      if (end_ - block_ <= kBlock) return end_;
      block_ += kBlock;
      found_ = marks_at(block_, end_, separator_);
    }
    const char* mark = block_ + static_cast<unsigned>(__builtin_ctzll(found_));
    found_ &= found_ - 1;
    return mark;
  }

  // The end of the text counts as a line end.
  char letter_at(const char* place) const { return place == end_ ? '\n' : *place; }

 private:
  static constexpr std::ptrdiff_t kBlock = 64;
  static constexpr std::ptrdiff_t kAhead = 2048;

  static std::uint64_t marks_in_block(const char* block, char separator) {
    std::uint64_t found = 0;
    for (std::size_t at = 0; at < kBlock; at += sizeof(Bytes)) {
      const Bytes bytes = bytes_at(block + at);
      const auto marks = (bytes <= ' ') | (bytes == '"') | (bytes == static_cast<unsigned char>(separator));
      found |= std::uint64_t{bits_of(marks)} << at;
    }
    return found;
  }

  [[gnu::noinline]] static std::uint64_t marks_in_last(std::string_view text, char separator) {
    std::array<char, kBlock> block{};
    text.copy(block.data(), text.size());
    return marks_in_block(block.data(), separator) & ((std::uint64_t{1} << text.size()) - 1);
  }

  static std::uint64_t marks_at(const char* block, const char* end, char separator) {
    if (end - block > kAhead) __builtin_prefetch(block + kAhead);
    return end - block >= kBlock ? marks_in_block(block, separator)
                                 : marks_in_last(between(block, end), separator);
  }

  const char* block_;
  const char* end_;
  char separator_;
  std::uint64_t found_;  // a bit for each mark of the block that is still to come
};

}  // namespace arcut
