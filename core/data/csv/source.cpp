#include "data/csv/source.hpp"

#include <algorithm>

#include "data/csv/scanner.hpp"
#include "data/wording.hpp"
#include "data/words.hpp"

namespace arcut {

CsvSource::CsvSource(OwnedText text, const ReadOptions& options)
    : TableSource(std::move(text), TableFormat::kCsv),

      layout_(find_layout(file, options, notes)) {
  named = layout_.header != nullptr;
  missing_words = options.missing;
  decimal = options.decimal.value_or('.');
  columns.resize(layout_.names.size());
  const std::vector<ColumnSurvey> surveys = survey();
  decimal = options.decimal ? *options.decimal : find_decimal_mark(surveys);
  if (decimal == ',' && !options.decimal) {
    notes.emplace_back("Numbers were read with a decimal comma (--decimal sets this).");
  }
  find_kinds(surveys);
  name_columns();
}

void CsvSource::scan(const RowVisitor& visit) const {
  CsvScanner scanner(layout_.data, layout_.separator);
  Row row;
  while (scanner.next(row)) {
    if (scanner.open_quote() != nullptr) file.fail(scanner.open_quote(), "a quote is never closed");
    if (row.cells.size() != columns.size()) fit_to_columns(row);
    if (!visit(row)) return;
  }
}

bool CsvSource::is_missing(std::string_view cell) const {
  return means_missing(cell) || is_missing_word(cell, missing_words, decimal);
}

void CsvSource::fit_to_columns(Row& row) const {
  file.check_limit(row.start, row.cells.size(), kMaxColumns, "columns");
  while (row.cells.size() > columns.size() && row.cells.back().text.empty()) row.cells.pop_back();
  if (row.cells.size() > columns.size() || row.cells.size() < layout_.required) {
    const bool few = row.cells.size() < layout_.required;
    file.fail(row.start, "this row has " + counted(row.cells.size(), "cell") + ", but the " +
                             (named ? "header" : "first row") + " has " +
                             std::to_string(few ? layout_.required : columns.size()) +
                             (few ? "; a blank cell needs its separator too"
                                  : "; a cell that holds the separator needs quotes"));
  }
  while (row.cells.size() < columns.size()) row.cells.push_back({{}, row.cells.size()});
}

// Also drops the nameless, empty columns that trailing separators make.
std::vector<ColumnSurvey> CsvSource::survey() {
  std::vector<ColumnSurvey> surveys(columns.size());
  std::size_t used = layout_.required;
  scan([&](const Row& row) {
    count_row(row);
    const bool own_words = !missing_words.empty();
    ColumnSurvey* column = surveys.data();
    for (const Cell& cell : row.cells) {
      if (own_words && is_missing(cell.text)) {
        column->add_shape(Shape::kMissing);
      } else {
        column->add(cell.text);
      }
      ++column;
    }
    for (std::size_t c = used; c < row.cells.size(); ++c) {
      if (!row.cells[c].text.empty()) used = c + 1;
    }
    return true;
  });
  columns.resize(used);
  surveys.resize(used);
  return surveys;
}

char CsvSource::find_decimal_mark(const std::vector<ColumnSurvey>& surveys) const {
  const auto total = [&](Shape shape) {
    std::size_t sum = 0;
    for (const ColumnSurvey& column : surveys) {
      if (column.numbers() > column.count(Shape::kWord) + column.count(Shape::kDate))
        sum += column.count(shape);
    }
    return sum;
  };
  const std::size_t points = total(Shape::kPoint);
  const std::size_t commas = total(Shape::kComma);
  if (points > 0 && layout_.separator == ',') return '.';
  // Here 1,2 may be a list of tags, and so says nothing of 1.234.
  if (commas > 0 && layout_.separator == ',' && total(Shape::kEitherPoint) > 0)
    fail_on_either_mark(Shape::kEitherPoint);
  if (points + commas > 0) return commas > points ? ',' : '.';
  if (total(Shape::kEitherComma) > 0) fail_on_either_mark(Shape::kEitherComma);
  // Semicolons are the mark of places where 1.234 is above a thousand.
  if (total(Shape::kEitherPoint) > 0 && layout_.separator == ';') fail_on_either_mark(Shape::kEitherPoint);
  return '.';
}

void CsvSource::fail_on_either_mark(Shape shape) const {
  const std::string cause = " may have a decimal mark or a thousands mark; give --decimal . or --decimal ,";
  scan([&](const Row& row) {
    for (const Cell& cell : row.cells) {
      if (shape_of(cell.text) == shape) file.fail(row.start, cite(cell.text) + cause);
    }
    return true;
  });
  file.fail("a number" + cause);
}

void CsvSource::find_kinds(const std::vector<ColumnSurvey>& surveys) {
  std::vector<std::size_t> unsettled;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (auto few = surveys[c].values(decimal)) {
      columns[c].two_valued = few->size() <= 2;
      values.emplace(c, std::move(*few));
    }
    if (const auto kind = surveys[c].kind_by_shapes(decimal)) {
      columns[c].kind = *kind;
    } else {
      unsettled.push_back(c);
    }
  }
  std::vector<Vocabulary> found = count_values(unsettled, kMostGuessedCategories);
  for (std::size_t k = 0; k < unsettled.size(); ++k) {
    const std::size_t c = unsettled[k];
    columns[c].kind = surveys[c].kind_by_values(found[k], decimal);
    columns[c].two_valued = found[k].size() <= 2;
    if (auto unit = shared_unit(found[k], decimal)) {
      columns[c].kind = ColumnKind::kNumber;
      units.emplace(c, std::move(*unit));
    }
    if (found[k].size() <= kMostGuessedCategories) values.emplace(c, std::move(found[k]));
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const bool numbers = columns[c].kind == ColumnKind::kNumber;
    columns[c].missing =
        surveys[c].count(Shape::kMissing) + (numbers ? surveys[c].count(Shape::kNoNumber) : 0);
  }
}

void CsvSource::name_columns() {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const std::string& name = layout_.names[c];
    Column& column = columns[c];
    column.name = name.empty() ? std::to_string(c + 1) : name;
    if (!named || column.kind != ColumnKind::kNumber || column.two_valued) continue;
    // pandas and R write their row numbers in a first column with no name.
    if ((c == 0 && name.empty()) || names_an_id(name)) column.kind = ColumnKind::kId;
    if (names_a_date(name)) column.kind = ColumnKind::kDate;  // a spreadsheet's count of days
  }
  make_names_distinct();
}

std::shared_ptr<const TableSource> read_csv(OwnedText text, const ReadOptions& options) {
  return std::make_shared<CsvSource>(std::move(text), options);
}

}  // namespace arcut
