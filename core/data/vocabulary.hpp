// The distinct values of a column, each under all of its spellings.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace arcut {

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

using TextIndex = std::unordered_map<std::string, std::size_t, TextHash, std::equal_to<>>;

class Vocabulary {
 public:
  explicit Vocabulary(char decimal = '.') : decimal_(decimal) {}

  // Keeps every one of `values` apart, even two that are spellings of one word.
  Vocabulary(std::vector<std::string> values, char decimal);

  // A new spelling is looked up by its value_key, and remembered.
  std::optional<std::size_t> find(std::string_view text) {
    if (values_.size() <= 2) {
      for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values_[i] == text) return i;
      }
    }
    return look_up(text);
  }

  // Finds the value or adds it, and counts it.
  void count(std::string_view text, std::size_t times = 1);

  std::size_t size() const { return values_.size(); }
  const std::vector<std::string>& values() const { return values_; }
  const std::vector<std::size_t>& counts() const { return counts_; }

  // Numbers in rising order, then words by their keys; of two values, the one that means yes is second.
  std::vector<std::string> sorted() const;

  // The spellings met that differ from their value's, sorted.
  std::vector<std::string> other_spellings() const;

 private:
  std::optional<std::size_t> look_up(std::string_view text);
  void index_new_values();

  char decimal_;
  std::vector<std::string> values_;
  std::vector<std::size_t> counts_;
  std::size_t indexed_ =
      0;  // built on demand: wide tables have thousands of {0,1} columns that never need it
  TextIndex by_spelling_;
  TextIndex by_key_;
};

}  // namespace arcut
