#include "data/vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {

Vocabulary::Vocabulary(std::vector<std::string> values, char decimal)
    : decimal_(decimal), values_(std::move(values)), counts_(values_.size()) {}

void Vocabulary::index_new_values() {
  for (; indexed_ < values_.size(); ++indexed_) {
    by_spelling_.emplace(values_[indexed_], indexed_);
    by_key_.emplace(value_key(values_[indexed_], decimal_), indexed_);
  }
}

std::optional<std::size_t> Vocabulary::look_up(std::string_view text) {
  index_new_values();
  if (const auto exact = by_spelling_.find(text); exact != by_spelling_.end()) return exact->second;
  const auto alike = by_key_.find(value_key(text, decimal_));
  if (alike == by_key_.end()) return std::nullopt;
  by_spelling_.emplace(text, alike->second);
  return alike->second;
}

void Vocabulary::count(std::string_view text, std::size_t times) {
  if (const auto known = find(text)) {
    counts_[*known] += times;
    return;
  }
  values_.emplace_back(text);
  counts_.push_back(times);
}

std::vector<std::string> Vocabulary::sorted() const {
  constexpr double kAfterNumbers = std::numeric_limits<double>::infinity();
  std::vector<std::tuple<double, std::string, std::string>> ranked;
  ranked.reserve(size());
  for (const std::string& value : values_) {
    double rank = parse_formatted(value, decimal_).value_or(kAfterNumbers);
    if (std::isnan(rank)) rank = kAfterNumbers;
    ranked.emplace_back(rank, name_key(value), value);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> result;
  result.reserve(size());
  for (auto& entry : ranked) result.push_back(std::move(std::get<2>(entry)));
  if (size() == 2 && std::get<0>(ranked[1]) == kAfterNumbers) {
    const Label first = truth_of(result[0], decimal_);
    const Label second = truth_of(result[1], decimal_);
    if (first != second && (first == 1 || second == 0)) std::swap(result[0], result[1]);
  }
  return result;
}

std::vector<std::string> Vocabulary::other_spellings() const {
  std::vector<std::string> spellings;
  for (const auto& [spelling, index] : by_spelling_) {
    if (spelling != values_[index]) spellings.push_back(spelling);
  }
  std::sort(spellings.begin(), spellings.end());
  return spellings;
}

}  // namespace arcut
