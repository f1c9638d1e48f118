#include "data/numbers.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

namespace arcut {
namespace {

using Marks = std::initializer_list<std::string_view>;

bool take_prefix(std::string_view& text, Marks marks) {
  for (const std::string_view mark : marks) {
    if (!text.starts_with(mark)) continue;
    text.remove_prefix(mark.size());
    return true;
  }
  return false;
}

bool take_suffix(std::string_view& text, Marks marks) {
  for (const std::string_view mark : marks) {
    if (!text.ends_with(mark)) continue;
    text.remove_suffix(mark.size());
    return true;
  }
  return false;
}

std::string_view trim_spaces(std::string_view text) {
  const Marks spaces = {" ", "\u00A0", "\u202F"};
  while (take_prefix(text, spaces) || take_suffix(text, spaces)) {
  }
  return text;
}

std::size_t leading_digits(std::string_view text) {
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
}

std::optional<double> parse_grouped(std::string_view text, char decimal) {
  if (text.empty() || (!is_digit(text[0]) && text[0] != decimal)) return std::nullopt;
  const std::size_t lead = leading_digits(text);
  if (lead == 0 || lead > 3 || text[0] == '0') return parse_plain<double>(text, decimal);
  std::string plain(text.substr(0, lead));
  text.remove_prefix(lead);
  while (take_prefix(text, {decimal == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019"})) {
    if (leading_digits(text) != 3) return std::nullopt;
    plain += text.substr(0, 3);
    text.remove_prefix(3);
  }
  return parse_plain<double>(plain.append(text), decimal);
}

}  // namespace

std::optional<double> parse_formatted(std::string_view text, char decimal) {
  if (const auto plain = parse_plain<double>(text, decimal)) return plain;
  if (std::none_of(text.begin(), text.end(), is_digit)) return std::nullopt;
  const Marks minus = {"-", "\u2212", "\u2013"};
  const Marks currency = {"$", "€", "£", "¥", "₹"};
  text = trim_spaces(text);
  bool negative = text.starts_with('(') && text.ends_with(')');
  if (negative) text = text.substr(1, text.size() - 2);
  negative = negative || take_prefix(text, minus) || take_suffix(text, minus);
  if (!negative) take_prefix(text, {"+"});
  const bool percent = take_suffix(text, {"%"});
  if (take_prefix(text, currency) || take_suffix(text, currency))
    negative = negative || take_prefix(text, minus);
  const auto size = parse_grouped(trim_spaces(text), decimal);
  if (!size) return std::nullopt;
  return (negative ? -*size : *size) / (percent ? 100 : 1);
}

}  // namespace arcut
