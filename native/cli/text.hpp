// Text for people. Nothing here depends on the user's locale.
#pragma once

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
