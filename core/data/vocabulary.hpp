// The distinct values of a column, and how often each comes.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace arcut {

// Not std::optional: GCC copies one through memory, which costs as much as the look-up.
inline constexpr std::size_t kNotFound = std::string_view::npos;

// Numbers distinct texts from 0. Every cell of a text column is looked up here, and std::unordered_map
// would take most of the reading time.
class Spellings {
 public:
  std::size_t find(std::string_view text) const {
    if (slots_.empty()) return kNotFound;
    const Print print = print_of(text);
    for (std::size_t at = first_slot(print);; at = (at + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[at];
      if (slot.number == kFree) return kNotFound;
      const bool alike = slot.print.bits == print.bits && slot.print.size == print.size;
      if (alike && (text.size() <= kExact || texts_[slot.number] == text)) return slot.number;
    }
  }

  // Gives `text` the next number.
  void add(std::string_view text);

  std::size_t size() const { return texts_.size(); }
  const std::string& operator[](std::size_t number) const { return texts_[number]; }

 private:
  static constexpr std::size_t kExact = 8;  // a text this short is its own print
  static constexpr std::uint32_t kFree = 0xFFFFFFFF;
  static constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;

  struct Print {
    std::uint64_t bits = 0;
    std::size_t size = 0;
  };

  struct Slot {
    Print print;
    std::uint32_t number = kFree;
  };

  template <class Word>
  static std::uint64_t load(const char* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  static Print print_of(std::string_view text) {
    const char* bytes = text.data();
    const std::size_t size = text.size();
    if (size > kExact) return {std::hash<std::string_view>()(text), size};
    if (size >= 4) return {load<std::uint32_t>(bytes) | load<std::uint32_t>(bytes + size - 4) << 32U, size};
    if (size == 0) return {};
    return {load<std::uint8_t>(bytes) | load<std::uint8_t>(bytes + size / 2) << 8U |
                load<std::uint8_t>(bytes + size - 1) << 16U,
            size};
  }

  std::size_t first_slot(const Print& print) const {
    const std::uint64_t mixed = (print.bits ^ print.bits >> 29U) * kMixer;
    return static_cast<std::size_t>(mixed >> 32U) & (slots_.size() - 1);
  }

  std::vector<std::string> texts_;
  std::vector<Slot> slots_;  // a power of two, at most half used
};

class Vocabulary {
 public:
  explicit Vocabulary(char decimal = '.') : decimal_(decimal) {}
  Vocabulary(const std::vector<std::string>& values, char decimal);

  // Counts the text as it is spelled.
  void count(std::string_view text, std::size_t times = 1);

  // Counts the text as the value that it spells, as `find` takes it. Returns whether there is such a value.
  bool count_known(std::string_view text) {
    const std::size_t value = find(text);
    if (value != kNotFound) ++counts_[value];
    return value != kNotFound;
  }

  // The index of the value, or kNotFound. Another spelling will do, unless spelling tells two values apart,
  // and so will any plain word for no or yes.
  std::size_t find(std::string_view text) {
    const std::size_t spelling = spellings_.find(text);
    return spelling != kNotFound ? value_of_[spelling] : look_up(text);
  }

  std::size_t size() const { return values_.size(); }
  const std::vector<std::string>& values() const { return values_; }
  const std::vector<std::size_t>& counts() const { return counts_; }

  // Each value under its commonest spelling. Nothing is merged where spelling seems to carry meaning, as in
  // AaBb beside AABB, or sets a `literal` word apart.
  Vocabulary merged(std::span<const std::string> literal = {}) const;

  // Numbers in rising order, then words by their keys; of two values, the one that means yes is second.
  std::vector<std::string> sorted() const;

 private:
  std::size_t look_up(std::string_view text);
  bool is_yes_or_no() const;

  char decimal_;
  std::vector<std::string> values_;
  std::vector<std::size_t> counts_;
  Spellings spellings_;
  std::vector<std::size_t> value_of_;  // for each spelling

  // Made on demand, which most {0,1} columns never make.
  Spellings keys_;
  bool keys_collide_ = false;
  bool yes_or_no_ = false;
};

}  // namespace arcut
