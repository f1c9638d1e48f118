// What the three table formats share. A source surveys its text once, when it is made, and stores no cells:
// encoding scans the text again, straight into the feature matrix.
#pragma once

#include <forward_list>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "arcut/data/table.hpp"
#include "arcut/limits.hpp"
#include "data/text_file.hpp"
#include "data/vocabulary.hpp"

namespace arcut {

struct Cell {
  std::string_view text;  // without quotes, escapes or outer spaces
  std::size_t column = 0;
};

// Valid until the next row is read.
struct Row {
  const char* start = nullptr;
  std::vector<Cell> cells;                   // in rising columns; a sparse row leaves some out
  std::forward_list<std::string> unescaped;  // holds the text of cells that differ from the file's bytes

  void reset(const char* place) {
    start = place;
    cells.clear();
    unescaped.clear();
  }

  void add(std::string_view text, std::size_t column) {
    // Field by field: a whole Cell built on the stack and copied stalls the processor.
    Cell& cell = cells.emplace_back();
    cell.text = text;
    cell.column = column;
  }

  std::string_view keep(std::string text) { return unescaped.emplace_front(std::move(text)); }
};

// Returns whether to go on.
using RowVisitor = std::function<bool(const Row&)>;

// A file's bytes, at an address that stays put.
struct OwnedText {
  OwnedText(std::string text, std::string_view name)
      : bytes(std::make_unique<const std::string>(std::move(text))), file(*bytes, name) {}

  std::unique_ptr<const std::string> bytes;
  TextFile file;
};

class TableSource : public OwnedText {
 public:
  TableSource(OwnedText text, TableFormat table_format, ReadOptions read_options)
      : OwnedText(std::move(text)), format(table_format), options(std::move(read_options)) {}
  TableSource(const TableSource&) = delete;
  TableSource& operator=(const TableSource&) = delete;
  virtual ~TableSource() = default;

  virtual void scan(const RowVisitor& visit) const = 0;
  virtual bool is_missing(std::string_view cell, std::size_t column) const;

  // The mark to read numbers with: the file's own if it shows one, else `trained`. Throws Error if that is
  // empty too and it matters.
  virtual std::optional<char> decimal_mark(std::optional<char> /*trained*/) const { return '.'; }

  // The text of a row's cell, also of one that a sparse row leaves out.
  std::string_view text_at(const Row& row, std::size_t column) const;

  // What a sparse row means by leaving the column out.
  std::string_view omitted(std::size_t column) const;

  // The values of each of these columns. Counting stops once a column has more than `most`.
  std::vector<Vocabulary> count_values(std::span<const std::size_t> chosen, std::size_t most) const;

  // Whether the file declares the column's values, so that none is a slip or a spelling of another.
  bool declares(std::size_t column) const { return format == TableFormat::kArff && values.contains(column); }

  // The names of these columns, as a message lists them.
  std::string cite_columns(std::span<const std::size_t> chosen) const;

  // Throws Error at the first row that has `value` in the column.
  [[noreturn]] void fail_at_value(std::size_t column, std::string_view value, const std::string& cause) const;

  TableFormat format;
  ReadOptions options;
  std::size_t rows = 0;
  std::vector<Column> columns;
  Notes notes;
  bool named = true;       // false where columns go by number
  bool sparse = false;     // rows leave cells out
  std::size_t stored = 0;  // sparse: the cells that they have
  char decimal = '.';      // the likelier, where the file leaves it open
  const char* units_row = nullptr;

  // By column.
  std::unordered_map<std::size_t, Vocabulary> values;    // where the survey learned all of them
  std::unordered_map<std::size_t, std::string> units;    // of numbers
  std::map<std::size_t, double> origins;                 // see FeatureMatrix
  std::unordered_map<std::size_t, std::string> doubted;  // a word such as NA that was taken for missing

 protected:
  void count_row(const Row& row);
  void sort_sparse_cells(Row& row) const;
  void make_names_distinct();
  void survey_numbers();
};

std::shared_ptr<const TableSource> read_csv(OwnedText text, const ReadOptions& options);
std::shared_ptr<const TableSource> read_arff(OwnedText text, const ReadOptions& options);
std::shared_ptr<const TableSource> read_libsvm(OwnedText text, const ReadOptions& options);

bool looks_like_arff(std::string_view text);
bool looks_like_libsvm(std::string_view text);

}  // namespace arcut
