// A user's table, understood but not yet turned into numbers: CSV or TSV, ARFF, or LIBSVM.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arcut/fields.hpp"
#include "arcut/notes.hpp"

namespace arcut {

// The kind of a table's file. kCsv has any separator, so it includes TSV.
enum class TableFormat : std::uint8_t { kCsv, kArff, kLibsvm };

constexpr std::array<std::string_view, 3> names_of(TableFormat /*format*/) {
  return {"csv", "arff", "libsvm"};
}

// How to read a table. What is left empty is worked out from the file.
struct ReadOptions {
  std::optional<TableFormat> format;
  std::optional<char> separator;     // CSV; ' ' stands for any run of spaces and tabs
  std::optional<char> decimal;       // CSV: '.' or ','
  std::optional<bool> header;        // CSV: whether the first row holds names
  std::optional<std::size_t> skip;   // CSV: the lines above the table
  std::vector<std::string> missing;  // words for a missing value, beside blank, ?, NA and the like
  std::vector<std::string> literal;  // words that are neither missing nor other spellings of a value

  ARCUT_FIELDS(format, separator, decimal, header, skip, missing, literal)
};

// What a column appears to hold.
enum class ColumnKind : std::uint8_t {
  kNumber,
  kCategory,
  kTags,  // a list in each cell
  kId,    // this kind and those below are not used as features
  kDate,
  kText,
  kEmpty,
};

constexpr std::array<std::string_view, 7> names_of(ColumnKind /*kind*/) {
  return {"number", "category", "tags", "id", "date", "text", "empty"};
}

// What the reader found out about one column.
struct Column {
  std::string name;  // its number, from 1, where the file has no header
  ColumnKind kind = ColumnKind::kNumber;
  bool two_valued = false;  // at most two values, so it could be a label
  bool label = false;       // the file itself says so: MEKA's -C, or LIBSVM
  std::size_t missing = 0;  // cells

  ARCUT_FIELDS(name, kind, two_valued, label, missing)
};

// A column's cells as the file spells them, one for each row.
struct TextColumn {
  std::string name;
  std::vector<std::string> cells;

  ARCUT_FIELDS(name, cells)
};

class TableSource;

// Keeps the file's bytes and reads cells from them when asked. Copies share those bytes.
class Table {
 public:
  // For the readers. Programs call `read_table`.
  explicit Table(std::shared_ptr<const TableSource> source) : source_(std::move(source)) {}

  // The name that messages give the file.
  const std::string& name() const;
  // The format that it was read as.
  TableFormat format() const;
  // The number of rows of data, without the header and any skipped lines.
  std::size_t rows() const;
  // The columns, in the file's order.
  const std::vector<Column>& columns() const;
  // What the reader decided or skipped, for the user to check.
  const Notes& notes() const;

  // The first rows and columns, as text.
  std::vector<std::vector<std::string>> preview(std::size_t max_rows, std::size_t max_columns) const;

  // The parsed file, which only the library itself can use.
  const TableSource& source() const { return *source_; }

 private:
  std::shared_ptr<const TableSource> source_;
};

// Surveys a table in time linear in its size, and finds its format, header and kinds of column. `text` is
// UTF-8, and `name` is for messages. Throws Error, with the line, for a file that is faulty or ambiguous.
Table read_table(std::string text, std::string_view name, const ReadOptions& options = {});

// The length of the longest start of `bytes` that is valid UTF-8 and has no zero byte.
std::size_t utf8_length(std::string_view bytes);

// The label names in a Mulan XML file, nested ones too, in the file's order. Throws Error if it has none.
std::vector<std::string> read_label_xml(std::string_view text, std::string_view name);

}  // namespace arcut
