// Most numbers in tables look like -12 or 3.1416. Their digits are taken many at a time, with no loop whose
// length the processor would have to guess.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "data/bytes.hpp"

namespace arcut {

static_assert(std::endian::native == std::endian::little, "a word's first byte must be its lowest");

// An optional minus, digits, and optionally one mark of any kind and more digits.
class PlainDecimal {
 public:
  // Tells which texts are short enough, and lie far enough inside a file, since the bytes around them are
  // read too.
  class Room {
   public:
    explicit Room(std::string_view file)
        : first_(reinterpret_cast<std::uintptr_t>(file.data()) + kDigits),
          size_(file.size() - std::min(file.size(), kDigits + kReach)) {}

    bool holds(std::string_view text) const {
      return reinterpret_cast<std::uintptr_t>(text.data()) - first_ < size_ && text.size() - 1 < kReach - 1;
    }

   private:
    static constexpr std::size_t kReach = 2 * sizeof(Bytes);

    std::uintptr_t first_;
    std::size_t size_;
  };

  // Some Room must hold the text.
  explicit PlainDecimal(std::string_view text)
      : text_(text.data()),
        size_(static_cast<unsigned>(text.size())),
        minus_(static_cast<unsigned>(text[0] == '-')) {
    std::uint32_t digits = digits_among(text_) | minus_;
    if (size_ > sizeof(Bytes)) digits |= digits_among(text_ + sizeof(Bytes)) << sizeof(Bytes);
    const std::uint32_t end = 1U << size_;
    const std::uint32_t marks = ~digits & (end - 1);
    mark_at_ = static_cast<unsigned>(__builtin_ctz(marks | end));
    valid_ = mark_at_ > minus_ && (marks & (marks - 1)) == 0;
  }

  bool valid() const { return valid_; }
  bool is_whole() const { return mark_at_ == size_; }
  unsigned whole_digits() const { return mark_at_ - minus_; }
  bool starts_with_zero() const { return text_[minus_] == '0'; }

  // Unless it is whole.
  char mark() const { return text_[mark_at_]; }
  unsigned fraction_digits() const { return size_ - mark_at_ - 1; }

  // Sets the nearest float, unless the text is not valid, has another mark, or needs a full parser.
  bool read(char decimal, float& value) const {
    static constexpr std::array kSigns{1.0F, -1.0F};
    static constexpr std::array kScales{1e-8, -1e-8};
    if (!valid_ || whole_digits() > kDigits) return false;
    const std::int64_t whole =
        number_of(word_at(text_ + mark_at_ - kDigits) & word_at(&kMasks[whole_digits()]));
    if (is_whole()) {
      value = kSigns[minus_] * static_cast<float>(whole);
      return true;
    }
    if (mark() != decimal || fraction_digits() > kDigits) return false;
    const std::int64_t fraction =
        number_of(word_at(text_ + mark_at_ + 1) & word_at(&kMasks[2 * kDigits - fraction_digits()]));
    const double number = static_cast<double>(whole * 100'000'000 + fraction) * kScales[minus_];
    value = static_cast<float>(number);
    // The double is off by three of its last bits at most. That matters only about halfway between two
    // floats.
    return ((__builtin_bit_cast(std::uint64_t, number) + 4) & 0x1FFFFFF8U) != 0x10000000U;
  }

 private:
  static constexpr std::size_t kDigits = 8;
  // A word of these keeps the values of its last or first few digits.
  static constexpr std::array<char, 3 * kDigits> kMasks{0,  0,  0,  0,  0,  0,  0,  0,
                                                        15, 15, 15, 15, 15, 15, 15, 15};

  static std::uint32_t digits_among(const char* text) { return bits_of(bytes_at(text) - '0' <= 9); }

  static std::uint64_t word_at(const char* text) {
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    return word;
  }

  // Joins eight digits into pairs, and then two pairs at a time into the product's upper half.
  static std::int64_t number_of(std::uint64_t digits) {
    constexpr std::uint64_t kTwoPairs = 0x000000FF000000FF;
    const std::uint64_t pairs = digits * 10 + (digits >> 8U);
    const std::uint64_t odd = (pairs & kTwoPairs) * (100 + (std::uint64_t{1'000'000} << 32U));
    const std::uint64_t even = (pairs >> 16U & kTwoPairs) * (1 + (std::uint64_t{10'000} << 32U));
    return static_cast<std::int64_t>((odd + even) >> 32U);
  }

  const char* text_;
  unsigned size_;
  unsigned minus_;
  unsigned mark_at_;
  bool valid_;
};

}  // namespace arcut
