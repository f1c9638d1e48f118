// The quick ways through a table's text, against the plain ones.
#include <gtest/gtest.h>

#include <string>

#include "arcut/data/table.hpp"
#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "data/csv/scanner.hpp"

namespace arcut {
namespace {

// Each row's cells and then their bytes.
std::vector<std::vector<std::string>> rows_of(std::string_view text, char separator) {
  CsvScanner scanner(text, separator);
  std::vector<std::vector<std::string>> rows;
  Row row;
  for (std::vector<std::string_view> raw; scanner.next(row, &raw);) {
    std::vector<std::string>& cells = rows.emplace_back();
    for (const Cell& cell : row.cells) cells.emplace_back(cell.text);
    cells.insert(cells.end(), raw.begin(), raw.end());
  }
  return rows;
}

// Marks are found in blocks of 64 bytes, and the end of the text counts as a line end.
TEST(CsvScanner, SplitsALineAlikeWhereverItIs) {
  Random random(3);
  const std::vector<std::string> cells{"",       "1.5",        " a b ",    "\"a,b;\"",
                                       "\"\"",   "\" x\ny \"", "5\" disk", " \"quoted\"",
                                       "\"a\" ", "\"a\"\"b\"", "\"a\" b",  "\tz\x01"};
  for (const char separator : {',', ';', '\t'}) {
    std::string text;
    std::vector<std::vector<std::string>> wanted;
    for (int trial = 0; trial < 2000; ++trial) {
      std::string line = cells[random.below(cells.size())];
      while (random.chance(0.7)) line += separator + cells[random.below(cells.size())];
      for (const auto& row : rows_of(line, separator)) wanted.push_back(row);
      text += line + std::array{"\n", "\r\n", "\r"}[random.below(3)];
    }
    EXPECT_EQ(rows_of(text, separator), wanted);
  }
}

TEST(Bytes, FindsTheFirstEndAtAnyPlace) {
  for (std::size_t place = 0; place <= 40; ++place) {
    const std::string text = std::string(place, '\xE9') + ",;" + std::string(40, 'x');
    EXPECT_EQ((length_before(std::string_view(text).substr(0, 40), kAnyOf<';', ','>)), place);
  }
}

TEST(Arff, SplitsPlainAndPaddedRowsAlike) {
  const std::string header = "@attribute a string\n@attribute b string\n@attribute c string\n@data\n";
  const std::string wide(70, 'w');
  for (const std::string& rows :
       {"x," + wide + ",z\n,,z\nx,y,z,\n", "'x', " + wide + ",z %\n, ,z\nx,\"y\",z\n"}) {
    EXPECT_EQ(read_table(header + rows, "t").preview(9, 9),
              (std::vector<std::vector<std::string>>{{"x", wide, "z"}, {"", "", "z"}, {"x", "y", "z"}}));
  }
  for (const char* row : {"x,y", "x,y,", "x,y,z,w"})
    EXPECT_THROW(read_table(header + row, "t"), Error) << row;
}

}  // namespace
}  // namespace arcut
