#include "data/vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {

Vocabulary::Vocabulary(std::vector<std::string> values, char decimal) : decimal_(decimal) {
  for (std::string& value : values) add(std::move(value));
}

void Vocabulary::add(std::string value) {
  spellings_.add(value);
  value_of_.push_back(size());
  values_.push_back(std::move(value));
  counts_.push_back(0);
}

std::size_t Vocabulary::look_up(std::string_view text) {
  if (values_.empty()) return kNotFound;
  while (keys_.size() < size()) keys_.add(value_key(values_[keys_.size()], decimal_));
  const std::size_t value = keys_.find(value_key(text, decimal_));
  if (value != kNotFound) {
    spellings_.add(text);
    value_of_.push_back(value);
  }
  return value;
}

void Vocabulary::count(std::string_view text, std::size_t times) {
  const std::size_t known = find(text);
  if (known == kNotFound) add(std::string(text));
  counts_[known == kNotFound ? size() - 1 : known] += times;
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
    const bool signs = result[0] == "+" && result[1] == "-";
    if (signs || (first != second && (first == 1 || second == 0))) std::swap(result[0], result[1]);
  }
  return result;
}

std::vector<std::string> Vocabulary::other_spellings() const {
  std::vector<std::string> spellings;
  for (std::size_t s = 0; s < spellings_.size(); ++s) {
    if (spellings_[s] != values_[value_of_[s]]) spellings.push_back(spellings_[s]);
  }
  return spellings;
}

}  // namespace arcut
