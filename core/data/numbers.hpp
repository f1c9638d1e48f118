// Numbers as programs write them and as spreadsheets show them. Nothing here depends on the locale.
#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "data/text_file.hpp"

namespace arcut {

// All of `text`, as in -1.5e3. The result may be NaN or infinite; an overflow is infinite.
template <class Real>
std::optional<Real> parse_plain(std::string_view text, char decimal = '.') {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Real value = 0;
  const fast_float::parse_options options(fast_float::chars_format::general, decimal);
  const auto result = fast_float::from_chars_advanced(text.data(), end_of(text), value, options);
  if (result.ec == std::errc::invalid_argument || result.ptr != end_of(text)) return std::nullopt;
  return value;
}

// Also with thousands marks, a currency sign, a percent sign, or a minus as in (5), 5- and −5.
std::optional<double> parse_formatted(std::string_view text, char decimal);

struct Quantity {
  double value = 0;  // 0.05 for 5%
  std::string_view unit;
};

// Also with any unit after it, as in 80.5 kg.
std::optional<Quantity> parse_quantity(std::string_view text, char decimal);

bool is_currency(std::string_view unit);

// Digits alone. A count too large to hold comes back as one that is past every limit.
inline std::optional<std::uint64_t> parse_count(std::string_view text) {
  constexpr std::uint64_t kHuge = std::uint64_t{1} << 53U;
  if (text.empty()) return std::nullopt;
  std::uint64_t count = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    count = std::min(kHuge, count * 10 + static_cast<std::uint64_t>(c - '0'));
  }
  return count;
}

// The shortest text that reads back as the same finite number, in any locale.
void append_number(std::string& text, double number, char decimal = '.');
void append_number(std::string& text, float number);

}  // namespace arcut
