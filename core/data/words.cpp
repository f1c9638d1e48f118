#include "data/words.hpp"

#include <utf8.h>

#include <array>
#include <cmath>
#include <iterator>
#include <locale>
#include <stdexcept>

#include "data/numbers.hpp"

namespace arcut {
namespace {

// The C library's Unicode tables, whatever the user's locale. A system without them knows ASCII alone.
std::locale unicode_locale() {
  try {
    return {std::locale::classic(), "C.UTF-8", std::locale::ctype};
  } catch (const std::runtime_error&) {
    return std::locale::classic();
  }
}

// By way of the capital, so that σ and ς meet.
char32_t fold_case(char32_t c) {
  if (c < 0x80) return c >= U'A' && c <= U'Z' ? c + (U'a' - U'A') : c;
  static const std::locale unicode = unicode_locale();
  return static_cast<char32_t>(std::tolower(std::toupper(static_cast<wchar_t>(c), unicode), unicode));
}

// East Asian keyboards type ASCII in full-width forms, which Unicode keeps in the same order.
std::string narrowed(std::string_view text) {
  constexpr char32_t kFirstWide = 0xFF01;
  constexpr char32_t kLastWide = 0xFF5E;
  const bool may_be_wide = text.find('\xEF') != std::string_view::npos;  // the first byte of each
  if (!may_be_wide || !utf8::is_valid(text.begin(), text.end())) return std::string(text);
  std::string narrow;
  for (const char* next = text.data(); next != end_of(text);) {
    const char32_t c = utf8::unchecked::next(next);
    utf8::unchecked::append(c >= kFirstWide && c <= kLastWide ? c - kFirstWide + U'!' : c,
                            std::back_inserter(narrow));
  }
  return narrow;
}

// macOS stores é as e and a mark. Returns the joined letter, or 0.
char32_t with_accent(char32_t letter, char32_t mark) {
  struct Accent {
    char32_t mark;
    std::u32string_view plain;
    std::u32string_view joined;
  };
  static constexpr std::array<Accent, 12> kAccents = {{{0x300, U"aeiou", U"àèìòù"},
                                                       {0x301, U"aeiouycnszαεηιουω", U"áéíóúýćńśźάέήίόύώ"},
                                                       {0x302, U"aeiou", U"âêîôû"},
                                                       {0x303, U"ano", U"ãñõ"},
                                                       {0x304, U"aeiou", U"āēīōū"},
                                                       {0x306, U"agи", U"ăğй"},
                                                       {0x307, U"ez", U"ėż"},
                                                       {0x308, U"aeiouyе", U"äëïöüÿё"},
                                                       {0x30A, U"au", U"åů"},
                                                       {0x30C, U"cdenrstz", U"čďěňřšťž"},
                                                       {0x327, U"cst", U"çşţ"},
                                                       {0x328, U"ae", U"ąę"}}};
  if (mark < kAccents.front().mark) return 0;
  for (const Accent& accent : kAccents) {
    const std::size_t place = accent.mark == mark ? accent.plain.find(letter) : std::u32string_view::npos;
    if (place != std::u32string_view::npos) return accent.joined[place];
  }
  return 0;
}

bool is_space(char32_t c) {
  return c <= U' ' || c == U'_' || c == 0xA0 || c == 0x202F || c == 0x3000 || c == 0xFEFF;
}

Label plain_truth_of_key(std::string_view key) {
  if (is_one_of(key, {"1", "yes", "y", "true"})) return 1;
  return is_one_of(key, {"0", "-1", "no", "n", "false"}) ? 0 : kUnknown;
}

bool is_letter(char c) {
  return is_small(c) || is_capital(c);
}

// Each run of digits becomes 9, a month's name M, and any other run of letters a.
std::string outline(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    std::size_t length = 1;
    if (is_digit(text[0])) {
      while (length < text.size() && is_digit(text[length])) ++length;
      result += '9';
    } else if (is_letter(text[0])) {
      while (length < text.size() && is_letter(text[length])) ++length;
      const bool month = is_one_of(name_key(text.substr(0, 3)), {"jan", "feb", "mar", "apr", "may", "jun",
                                                                 "jul", "aug", "sep", "oct", "nov", "dec"});
      result += month ? 'M' : 'a';
    } else {
      result += text[0];
    }
    text.remove_prefix(length);
  }
  return result;
}

}  // namespace

std::string name_key(std::string_view name) {
  const std::string narrow = narrowed(name);
  name = narrow;
  if (name.starts_with('\'') && starts_formula(name.substr(1))) name.remove_prefix(1);
  if (!utf8::is_valid(name.begin(), name.end())) return std::string(name);
  std::u32string letters;
  for (const char* next = name.data(); next != end_of(name);) {
    const char32_t c = fold_case(utf8::unchecked::next(next));
    if (is_space(c)) {
      if (!letters.empty() && letters.back() != U' ') letters += U' ';
    } else if (const char32_t joined = letters.empty() ? 0 : with_accent(letters.back(), c)) {
      letters.back() = joined;
    } else {
      letters += c;
    }
  }
  if (letters.ends_with(U' ')) letters.pop_back();
  std::string key;
  utf8::unchecked::utf32to8(letters.begin(), letters.end(), std::back_inserter(key));
  return key;
}

std::string value_key(std::string_view value, char decimal) {
  const std::string narrow = narrowed(value);
  value = narrow;
  const auto number = parse_plain<double>(unwrapped(value, "''"), decimal);
  if (number && std::abs(*number) < 1e15 && *number == std::floor(*number)) {
    return std::to_string(static_cast<std::int64_t>(*number));
  }
  if (value.size() > 3 && value.ends_with('.')) value.remove_suffix(1);
  std::string key = name_key(value);
  const bool code = value.size() <= 2 && std::all_of(value.begin(), value.end(), is_letter);
  return code && plain_truth_of_key(key) == kUnknown ? std::string(value) : key;
}

Label truth_of(std::string_view value, char decimal) {
  const std::string key = name_key(value);
  if (is_one_of(key, {"t", "+", "positive", "pos", "on", "present", "ja", "wahr", "oui", "vrai", "sí",
                      "verdadero"}))
    return 1;
  if (is_one_of(key, {"f", "negative", "neg", "off", "absent", "nein", "falsch", "non", "faux", "falso"}))
    return 0;
  return plain_truth_of(value, decimal);
}

Label plain_truth_of(std::string_view value, char decimal) {
  return plain_truth_of_key(value_key(value, decimal));
}

bool may_mean_missing(std::string_view cell) {
  return is_one_of(cell, {"NA", "na", "N/A", "n/a", "null", "NULL", "Null"});
}

bool means_missing(std::string_view cell) {
  if (cell.size() > 4) return false;
  return is_one_of(cell, {"", "?", "#N/A", "<NA>", "NaN", "nan", "NAN", "-nan", "\\N", "\u00A0"}) ||
         may_mean_missing(cell);
}

bool is_missing_word(std::string_view cell, const std::vector<std::string>& words, char decimal) {
  return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
    if (word == cell) return true;
    const auto number = parse_plain<double>(word);
    return number && number == parse_plain<double>(cell, decimal);
  });
}

bool means_no_number(std::string_view cell) {
  return is_one_of(cell, {"-", "--", "\u2013", "\u2014", ".", "none", "None", "NONE"});
}

bool looks_like_date(std::string_view cell) {
  if (cell.size() > 40 || std::none_of(cell.begin(), cell.end(), is_digit)) return false;
  const std::string shape = outline(cell);
  const std::initializer_list<std::string_view> starts = {"9-9-9", "9/9/9", "9.9.9",  "9:9",   "9 M 9",
                                                          "9-M-9", "M 9 9", "M 9, 9", "a, 9 M"};
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return shape.starts_with(start); });
}

bool names_an_id(std::string_view column_name) {
  const std::string key = name_key(column_name);
  const std::size_t size = column_name.size();
  const bool camel_case = size > 2 && (column_name.ends_with("Id") || column_name.ends_with("ID")) &&
                          is_small(column_name[size - 3]);
  return camel_case || key.ends_with(" id") || is_one_of(key, {"id", "unnamed: 0"});
}

bool names_a_date(std::string_view column_name) {
  const std::string key = name_key(column_name);
  return key.ends_with(" date") || is_one_of(key, {"date", "timestamp"});
}

bool starts_formula(std::string_view cell) {
  if (cell.starts_with('\t') || cell.starts_with('\r')) return true;
  cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of(" \n")));
  if (cell.size() < 2 || std::string_view("=+-@").find(cell[0]) == std::string_view::npos) return false;
  const bool number = is_digit(cell[1]) && (parse_plain<double>(cell, '.') || parse_plain<double>(cell, ','));
  return !number;
}

}  // namespace arcut
