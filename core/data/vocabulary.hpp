// The distinct values of a column, each under all of its spellings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "data/spellings.hpp"

namespace arcut {

class Vocabulary {
 public:
  explicit Vocabulary(char decimal = '.') : decimal_(decimal) {}

  // Keeps every one of `values` apart, even two that are spellings of one word.
  Vocabulary(std::vector<std::string> values, char decimal);

  // The index of the value, or kNotFound. A new spelling is looked up by its value_key, and remembered.
  std::size_t find(std::string_view text) {
    const std::size_t spelling = spellings_.find(text);
    return spelling != kNotFound ? value_of_[spelling] : look_up(text);
  }

  bool has(std::string_view text) { return find(text) != kNotFound; }

  // Finds the value or adds it, and counts it.
  void count(std::string_view text, std::size_t times = 1);

  std::size_t size() const { return values_.size(); }
  const std::vector<std::string>& values() const { return values_; }
  const std::vector<std::size_t>& counts() const { return counts_; }

  // Numbers in rising order, then words by their keys; of two values, the one that means yes is second.
  std::vector<std::string> sorted() const;

  // The spellings met that differ from their value's.
  std::vector<std::string> other_spellings() const;

 private:
  std::size_t look_up(std::string_view text);
  void add(std::string value);

  char decimal_;
  std::vector<std::string> values_;
  std::vector<std::size_t> counts_;
  Spellings spellings_;
  std::vector<std::size_t> value_of_;  // for each spelling
  Spellings keys_;                     // for each value; made on demand, which most {0,1} columns never make
};

}  // namespace arcut
