// Text for people. Nothing here depends on the user's locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace arcut::cli {

// Spells out the characters that a terminal would obey, as "\u001b", except those in `keep`.
std::string printable(std::string_view text, std::string_view keep = "");

std::string fixed(double value, int decimals = 4);
std::string brief(double value, int digits = 3);  // significant digits
std::string exact(double value);                  // the shortest text that reads back as the same number

// "1 row", "2 rows".
std::string count_of(std::size_t count, const std::string& noun);

std::string join(std::span<const std::string> parts, std::string_view separator);

// Splits "a,b" and appends the parts, less the spaces around them.
void split_at_commas(const std::string& text, std::vector<std::string>& parts);

std::string lower_case(std::string text);

inline constexpr int kValueDigits = 10;  // of a game's value or a potential

// A labelling as "0120", or "0,12,3" where a class has two digits.
template <class Labels>
std::string digits(const Labels& labels) {
  std::vector<std::string> parts;
  for (const int label : labels) parts.push_back(std::to_string(label));
  return join(parts, std::ranges::any_of(labels, [](int label) { return label > 9; }) ? "," : "");
}

// "a, b, c and 40 more", printable.
std::string some_of(std::span<const std::string> names);

// Cells in aligned columns, printable.
class TextTable {
 public:
  // A letter for each column: 'l' aligns it left and 'r' right. Further columns follow the last letter.
  explicit TextTable(std::string alignment) : alignment_(std::move(alignment)) {}

  void add(std::vector<std::string> row);
  std::string text() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace arcut::cli
