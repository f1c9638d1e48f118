#include "data/numbers.hpp"

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>

namespace arcut {
namespace {

using Signs = std::initializer_list<std::string_view>;

const Signs kMinus = {"-", "\u2212", "\u2013"};
const Signs kCurrencies = {"$", "€", "£", "¥", "₹"};

// These return the sign that they took off, or nothing.
std::string_view take_prefix(std::string_view& text, Signs signs) {
  for (const std::string_view sign : signs) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign;
  }
  return {};
}

std::string_view take_suffix(std::string_view& text, Signs signs) {
  for (const std::string_view sign : signs) {
    if (!text.ends_with(sign)) continue;
    text.remove_suffix(sign.size());
    return sign;
  }
  return {};
}

std::string_view take_either(std::string_view& text, Signs signs) {
  const std::string_view sign = take_prefix(text, signs);
  return sign.empty() ? take_suffix(text, signs) : sign;
}

std::string_view trim_spaces(std::string_view text) {
  while (!take_either(text, {" ", "\u00A0", "\u202F"}).empty()) {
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
  while (!take_prefix(text, {decimal == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019"}).empty()) {
    if (leading_digits(text) != 3) return std::nullopt;
    plain += text.substr(0, 3);
    text.remove_prefix(3);
  }
  return parse_plain<double>(plain.append(text), decimal);
}

std::optional<Quantity> parse_signed(std::string_view text, char decimal) {
  if (const auto plain = parse_plain<double>(text, decimal)) return Quantity{*plain};
  if (std::none_of(text.begin(), text.end(), is_digit)) return std::nullopt;
  text = unwrapped(trim_spaces(text), "''");
  const std::string_view inside = unwrapped(text, "()");
  bool negative = inside.size() < text.size();
  text = inside;
  negative = negative || !take_either(text, kMinus).empty();
  if (!negative) take_prefix(text, {"+"});
  std::string_view unit = take_suffix(text, {"%"});
  if (unit.empty()) unit = take_either(text, kCurrencies);
  if (is_currency(unit)) negative = negative || !take_prefix(text, kMinus).empty();
  const auto size = parse_grouped(trim_spaces(text), decimal);
  if (!size) return std::nullopt;
  return Quantity{(negative ? -*size : *size) / (unit == "%" ? 100 : 1), unit};
}

// Emscripten 3.1.6 has no std::to_chars for floating point, so this borrows the JSON library's.
template <class Real>
void append_shortest(std::string& text, Real number, char decimal) {
  std::array<char, 64> buffer{};
  char* const end = nlohmann::detail::to_chars(buffer.data(), buffer.data() + buffer.size(), number);
  std::string_view digits(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  std::replace(buffer.data(), end, '.', decimal);
  text += digits;
}

}  // namespace

std::optional<double> parse_formatted(std::string_view text, char decimal) {
  const auto quantity = parse_signed(text, decimal);
  return quantity ? std::optional(quantity->value) : std::nullopt;
}

std::optional<Quantity> parse_quantity(std::string_view text, char decimal) {
  if (const auto quantity = parse_signed(text, decimal)) return quantity;
  const std::size_t end = text.find_last_of("0123456789") + 1;
  const auto number = parse_formatted(text.substr(0, end), decimal);
  if (!number) return std::nullopt;
  return Quantity{*number, trim_spaces(text.substr(end))};
}

bool is_currency(std::string_view unit) {
  return std::find(kCurrencies.begin(), kCurrencies.end(), unit) != kCurrencies.end();
}

void append_number(std::string& text, double number, char decimal) {
  append_shortest(text, number, decimal);
}

void append_number(std::string& text, float number) {
  append_shortest(text, number, '.');
}

}  // namespace arcut
