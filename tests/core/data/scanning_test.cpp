// The quick ways through a table's text, against the plain ones.
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "arcut/data/table.hpp"
#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "data/csv/scanner.hpp"
#include "data/csv/survey.hpp"
#include "data/numbers.hpp"
#include "data/plain_decimal.hpp"

namespace arcut {
namespace {

std::string drawn_from(std::string_view letters, std::size_t size, Random& random) {
  std::string text;
  while (text.size() < size) text += letters[random.below(letters.size())];
  return text;
}

// A text among digits, which must not count as its own.
struct Surrounded {
  explicit Surrounded(const std::string& inner)
      : file("777777777" + inner + std::string(40, '7')), text(file.data() + 9, inner.size()), room(file) {}

  std::string file;
  std::string_view text;
  PlainDecimal::Room room;
};

// Whether the quick way took the text.
bool reads_alike(const std::string& text, char decimal) {
  const Surrounded cell(text);
  float value = 0;
  if (!cell.room.holds(cell.text) || !PlainDecimal(cell.text).read(decimal, value)) return false;
  const std::optional<float> wanted = parse_plain<float>(text, decimal);
  EXPECT_EQ(value, wanted) << text;
  EXPECT_EQ(std::signbit(value), text.starts_with('-')) << text;
  return true;
}

TEST(PlainDecimal, ReadsShortNumbersAsTheFullParserDoes) {
  Random random(1);
  int taken = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text = random.chance(0.5) ? "-" : "";
    text += drawn_from("00123456789", 1 + random.below(8), random);
    if (random.chance(0.8)) text += "." + drawn_from("00123456789", random.below(9), random);
    taken += static_cast<int>(reads_alike(text, '.'));
  }
  EXPECT_GT(taken, 19000);
  EXPECT_TRUE(reads_alike("-0,25", ','));
  EXPECT_TRUE(reads_alike("16777217", '.'));
}

TEST(PlainDecimal, LeavesTheRestToTheFullParser) {
  for (const char* text :
       {"", "-", "--1", "1-", ".5", "1.2.3", "1,5", "1e5", "+1", "123456789", "0.123456789", "8388608.5"}) {
    EXPECT_FALSE(reads_alike(text, '.')) << text;
  }
  const std::string file(60, '1');
  const PlainDecimal::Room room(file);
  EXPECT_FALSE(room.holds({file.data(), 2}));
  EXPECT_TRUE(room.holds({file.data() + 10, 2}));
  EXPECT_FALSE(room.holds({file.data() + 50, 2}));
}

TEST(PlainDecimal, GivesASurveyTheShapeOfAnyCell) {
  Random random(2);
  for (int trial = 0; trial < 20000; ++trial) {
    const Surrounded cell(
        drawn_from("000111222333444555666777888999..,,-e", random.below(trial % 2 == 0 ? 8 : 36), random));
    ColumnSurvey survey;
    for (const char* earlier : {"1", "2", "3"}) survey.add(earlier, cell.room);
    const Shape shape = shape_of(cell.text);
    const std::size_t before = survey.count(shape);
    survey.add(cell.text, cell.room);
    ASSERT_EQ(survey.count(shape), before + 1) << cell.text;
  }
}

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

// A last line that has no end is split byte by byte.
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
