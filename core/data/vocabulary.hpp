// The distinct values of a column, and how often each comes.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/spellings.hpp"

namespace arcut {

class Vocabulary {
 public:
  explicit Vocabulary(char decimal = '.') : decimal_(decimal) {}
  Vocabulary(const std::vector<std::string>& values, char decimal);

  // Counts the text as it is spelled.
  void count(std::string_view text, std::size_t times = 1);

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
