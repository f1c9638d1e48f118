#include "text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <clocale>
#include <cstdio>
#include <cwchar>
#include <iterator>
#include <sstream>

namespace arcut::cli {
namespace {

constexpr std::size_t kNamesListed = 12;

bool is_control(char32_t letter) {
  const bool reorders_line = (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
  return letter < 0x20 || (letter >= 0x7f && letter <= 0x9f) || reorders_line;
}

bool is_plain_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char letter) { return letter >= ' ' && letter <= '~'; });
}

// In terminal cells: two for a Chinese character, none for an accent.
std::size_t width_of(const std::string& text) {
  if (is_plain_ascii(text)) return text.size();
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t{});
  const locale_t before = uselocale(unicode);
  std::size_t width = 0;
  for (const char32_t letter : utf8::utf8to32(text)) {
    const int cells = wcwidth(static_cast<wchar_t>(letter));
    width += cells < 0 ? 1 : static_cast<std::size_t>(cells);
  }
  uselocale(before);
  return width;
}

template <class... Format>
std::string to_text(double value, Format... format) {
  std::array<char, 400> buffer{};  // the largest double has 309 digits
  value += 0.0;                    // −0 becomes 0
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

}  // namespace

std::string printable(std::string_view text, std::string_view keep) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string shown;
  for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(text))) {
    if (is_control(letter) && (letter >= 0x80 || keep.find(static_cast<char>(letter)) == std::string::npos)) {
      std::array<char, 12> code{};
      shown.append(code.data(), std::snprintf(code.data(), code.size(), "\\u%04x", letter));
    } else {
      utf8::append(letter, std::back_inserter(shown));
    }
  }
  return shown;
}

std::string fixed(double value, int decimals) {
  return to_text(value, std::chars_format::fixed, decimals);
}

std::string brief(double value, int digits) {
  return to_text(value, std::chars_format::general, digits);
}

std::string exact(double value) {
  return to_text(value);
}

std::string count_of(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i == 0 ? "" : separator).append(parts[i]);
  return text;
}

void split_at_commas(const std::string& text, std::vector<std::string>& parts) {
  std::istringstream stream(text);
  for (std::string part; std::getline(stream >> std::ws, part, ',');) {
    parts.push_back(part.erase(part.find_last_not_of(' ') + 1));
  }
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string some_of(std::span<const std::string> names) {
  const std::size_t listed = std::min(names.size(), kNamesListed);
  const std::string rest = " and " + std::to_string(names.size() - listed) + " more";
  return printable(join(names.first(listed), ", ")) + (listed < names.size() ? rest : "");
}

void TextTable::add(std::vector<std::string> row) {
  for (std::string& cell : row) cell = printable(cell);
  rows_.push_back(std::move(row));
}

std::string TextTable::text() const {
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], width_of(row[c]));
  }
  std::string lines;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - width_of(row[c]), ' ');
      const bool left = alignment_[std::min(c, alignment_.size() - 1)] == 'l';
      line.append(left ? row[c] + padding : padding + row[c]).append("  ");
    }
    lines.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return lines;
}

}  // namespace arcut::cli
