#include "data/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

// Nobody writes AaBb or 007 by a slip.
bool is_deliberate(std::string_view value) {
  if (value.size() > 1 && value[0] == '0' && is_digit(value[1])) return true;
  const auto inner_capital = [](char before, char c) {
    return is_capital(c) && (is_small(before) || is_capital(before));
  };
  return std::any_of(value.begin(), value.end(), is_small) &&
         std::adjacent_find(value.begin(), value.end(), inner_capital) != value.end();
}

}  // namespace

void Spellings::add(std::string_view text) {
  texts_.emplace_back(text);
  // A few words are looked up very often, and each collision among them is a mispredicted branch.
  const std::size_t wanted = size() <= 2 ? 8 : std::max(2 * size(), std::min<std::size_t>(16 * size(), 256));
  const bool grows = wanted > slots_.size();
  if (grows) slots_.assign(std::bit_ceil(wanted), {});
  for (std::size_t number = grows ? 0 : size() - 1; number < size(); ++number) {
    const Print print = print_of(texts_[number]);
    std::size_t at = first_slot(print);
    while (slots_[at].number != kFree) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = {print, static_cast<std::uint32_t>(number)};
  }
}

Vocabulary::Vocabulary(const std::vector<std::string>& values, char decimal) : decimal_(decimal) {
  for (const std::string& value : values) count(value, 0);
}

void Vocabulary::count(std::string_view text, std::size_t times) {
  if (const std::size_t spelling = spellings_.find(text); spelling != kNotFound) {
    counts_[value_of_[spelling]] += times;
    return;
  }
  spellings_.add(text);
  value_of_.push_back(size());
  values_.emplace_back(text);
  counts_.push_back(times);
}

std::size_t Vocabulary::look_up(std::string_view text) {
  if (keys_.size() < size()) yes_or_no_ = size() == 2 && is_yes_or_no();
  while (keys_.size() < size()) {
    const std::string key = value_key(values_[keys_.size()], decimal_);
    keys_collide_ = keys_collide_ || keys_.find(key) != kNotFound;
    keys_.add(key);
  }
  if (keys_collide_) return kNotFound;
  std::size_t value = keys_.find(value_key(text, decimal_));
  for (std::size_t side = 0; yes_or_no_ && side < 2; ++side) {
    if (plain_truth_of(text, decimal_) == plain_truth_of(values_[side], decimal_)) value = side;
  }
  if (value != kNotFound) {
    spellings_.add(text);
    value_of_.push_back(value);
  }
  return value;
}

bool Vocabulary::is_yes_or_no() const {
  std::array<bool, 2> seen{};
  std::string number_for_no;
  for (const std::string& value : values_) {
    const Label truth = plain_truth_of(value, decimal_);
    if (truth == kUnknown) return false;
    seen[truth] = true;
    if (truth == 1 || !parse_formatted(value, decimal_)) continue;
    // -1 beside 0 is a class of its own.
    if (!number_for_no.empty() && number_for_no != value_key(value, decimal_)) return false;
    number_for_no = value_key(value, decimal_);
  }
  return seen[0] && seen[1];
}

Vocabulary Vocabulary::merged(std::span<const std::string> literal) const {
  const bool yes_or_no = is_yes_or_no();
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t v = 0; v < size(); ++v) {
    const std::string& value = values_[v];
    groups[yes_or_no ? std::to_string(plain_truth_of(value, decimal_)) : value_key(value, decimal_)]
        .push_back(v);
  }
  const bool one_word = groups.size() == 1 && truth_of(values_[0], decimal_) == kUnknown;
  if (groups.size() == size() || one_word) return *this;

  const auto stands_apart = [&](std::size_t v) {
    return is_deliberate(values_[v]) ||
           std::find(literal.begin(), literal.end(), values_[v]) != literal.end();
  };
  const auto rarer = [&](std::size_t a, std::size_t b) { return counts_[a] < counts_[b]; };
  Vocabulary result(decimal_);
  for (const auto& [key, group] : groups) {
    if (group.size() > 1 && std::any_of(group.begin(), group.end(), stands_apart)) return *this;
    const std::string& name = values_[*std::max_element(group.begin(), group.end(), rarer)];
    for (const std::size_t v : group) result.count(name, counts_[v]);
  }
  return result;
}

std::vector<std::string> Vocabulary::sorted() const {
  constexpr double kAfterNumbers = std::numeric_limits<double>::infinity();
  std::vector<std::tuple<double, std::string, std::string>> ranked;
  for (const std::string& value : values_) {
    double rank = parse_formatted(value, decimal_).value_or(kAfterNumbers);
    if (std::isnan(rank)) rank = kAfterNumbers;
    ranked.emplace_back(rank, name_key(value), value);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> result;
  for (auto& entry : ranked) result.push_back(std::move(std::get<2>(entry)));
  if (size() == 2 && std::get<0>(ranked[1]) == kAfterNumbers) {
    const Label first = truth_of(result[0], decimal_);
    const Label second = truth_of(result[1], decimal_);
    if (first != second && (first == 1 || second == 0)) std::swap(result[0], result[1]);
  }
  return result;
}

}  // namespace arcut
