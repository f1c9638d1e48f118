// Goes through the separators, quotes, blanks and line ends of a table's text, which it finds 64 bytes at a
// time.
#pragma once

#include <array>
#include <string_view>

#include "data/bytes.hpp"
#include "data/text_file.hpp"

namespace arcut {

class Delimiters {
 public:
  Delimiters(std::string_view text, char separator)
      : block_(text.data()),
        end_(end_of(text)),
        separator_(separator),
        found_(marks_at(block_, end_, separator)) {}

  // Null once there are no more.
  const char* next() {
    while (found_ == 0) {
      if (end_ - block_ <= kBlock) return nullptr;
      block_ += kBlock;
      found_ = marks_at(block_, end_, separator_);
    }
    const char* mark = block_ + static_cast<unsigned>(__builtin_ctzll(found_));
    found_ &= found_ - 1;
    return mark;
  }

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
