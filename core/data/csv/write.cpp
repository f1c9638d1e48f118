#include <algorithm>
#include <cmath>
#include <map>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/csv/layout.hpp"
#include "data/csv/scanner.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

// Text that holds any usual separator is quoted: a spreadsheet in another locale may split on it, and the
// second part could then start a formula.
void append_text(std::string& csv, std::string_view text, char separator) {
  const bool quoted = text.find_first_of("\"\r\n,;\t|") != std::string_view::npos ||
                      text.find(separator) != std::string_view::npos;
  if (quoted) csv += '"';
  if (starts_formula(text)) csv += '\'';
  for (const char c : text) csv.append(c == '"' ? 2 : 1, c);
  if (quoted) csv += '"';
}

// append_cells(csv, row) writes each of a row's cells with a comma after it.
template <class AppendCells>
std::string write_rows(std::span<const TextColumn> kept, const std::vector<std::string>& names,
                       std::size_t rows, const AppendCells& append_cells) {
  std::string csv;
  const auto add = [&](std::string_view text) {
    append_text(csv, text, ',');
    csv += ',';
  };
  for (const TextColumn& column : kept) {
    if (column.cells.size() != rows)
      throw Error("the column " + cite(column.name) + " must have a cell for each row");
    add(column.name);
  }
  std::for_each(names.begin(), names.end(), add);
  if (csv.empty()) return csv;
  csv.back() = '\n';
  csv.reserve(csv.size() + 2 * rows * names.size());
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t start = csv.size();
    for (const TextColumn& column : kept) add(column.cells[row]);
    append_cells(csv, row);
    if (csv.size() == start + 1) csv.insert(start, "\"\"");  // readers skip an empty line
    csv.back() = '\n';
  }
  return csv;
}

void require_width(const Schema& schema, std::size_t columns) {
  schema.validate();
  const std::size_t labels = label_count(schema.targets);
  if (columns == labels) return;
  throw Error("there are " + counted(labels, "label") + " but " + counted(columns, "column") +
              " of predictions");
}

std::size_t rows_of(const NewColumn& column) {
  return std::visit([](const auto& cells) { return cells.size(); }, column.cells);
}

// A number that is not finite is left blank.
void append_cell(std::string& csv, const NewColumn& column, std::size_t row, char separator, char decimal) {
  if (const auto* texts = std::get_if<std::vector<std::string>>(&column.cells))
    return append_text(csv, texts->at(row), separator);
  const double number = std::get<std::vector<double>>(column.cells).at(row);
  if (!std::isfinite(number)) return;
  if (decimal == separator) csv += '"';
  append_number(csv, number, decimal);
  if (decimal == separator) csv += '"';
}

// Copies a file, and steps aside where a cell changes or columns are added.
struct Copier {
  char separator;
  const char* copied;
  std::vector<std::string_view> raw;  // the bytes of the current row's cells
  std::string csv;

  // Copies up to the end of a cell. A row that stops short of it gets the separators that it lacks.
  void pass(std::size_t column) {
    const char* end = end_of(raw[std::min(column, raw.size() - 1)]);
    csv.append(copied, end);
    copied = end;
    for (; raw.size() <= column; raw.emplace_back(copied, 0)) csv += separator;
  }

  void replace(std::size_t column, std::string_view text) {
    if (text.empty()) return;
    pass(column);
    csv.resize(csv.size() - raw[column].size());
    // A class that is a number with a decimal comma must stay a number.
    if (separator == ',' || !parse_plain<double>(text, ',')) return append_text(csv, text, separator);
    csv += text;
  }
};

std::string write_numbers(std::span<const TextColumn> kept, const std::vector<std::string>& names,
                          const Matrix<double>& numbers) {
  return write_rows(kept, names, numbers.rows, [&](std::string& csv, std::size_t row) {
    for (const double number : numbers.row(row)) {
      if (std::isfinite(number)) append_number(csv, static_cast<float>(number));
      csv += ',';
    }
  });
}

}  // namespace

std::string write_predictions(const Schema& schema, const LabelMatrix& labels,
                              std::span<const TextColumn> kept) {
  require_width(schema, labels.columns);
  validate_labels(labels, labels.rows, labels.columns);
  std::vector<Target> columns = with_tags_apart(schema.targets);
  std::vector<std::string> names;
  for (Target& column : columns) {
    names.push_back(column.name);
    for (std::string& name : column.classes) {
      std::string cell;
      append_text(cell, name, ',');
      name = std::move(cell);
    }
  }
  return write_rows(kept, names, labels.rows, [&](std::string& csv, std::size_t row) {
    for_each_target(columns, [&](const Target& column, std::size_t first) {
      const auto found =
          static_cast<std::size_t>(column.class_of(labels.row(row).subspan(first, column.width())));
      csv += found < column.classes.size() ? std::string_view{column.classes[found]} : "?";
      csv += ',';
    });
  });
}

std::string write_predictions(const Schema& schema, const Matrix<double>& scores,
                              std::span<const TextColumn> kept) {
  require_width(schema, scores.columns);
  return write_numbers(kept, label_names(schema.targets), scores);
}

std::string write_probabilities(const Schema& schema, const Matrix<double>& probabilities,
                                std::span<const TextColumn> kept) {
  require_width(schema, probabilities.columns);
  return write_numbers(kept, probability_names(schema.targets), probabilities);
}

std::vector<std::string> probability_names(std::span<const Target> targets) {
  std::vector<std::string> names = label_names(targets);
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses) return;
    for (std::size_t k = 0; k < target.width(); ++k) names[first + k] = target.name + "=" + target.classes[k];
  });
  return names;
}

std::string write_columns(const std::vector<NewColumn>& columns, std::span<const TextColumn> kept) {
  std::vector<std::string> names;
  for (const NewColumn& column : columns) names.push_back(column.name);
  return write_rows(kept, names, columns.empty() ? 0 : rows_of(columns[0]),
                    [&](std::string& csv, std::size_t row) {
                      for (const NewColumn& column : columns) {
                        append_cell(csv, column, row, ',', '.');
                        csv += ',';
                      }
                    });
}

std::string rewrite_csv(const Table& table, const std::vector<ColumnEdit>& edits,
                        const std::vector<NewColumn>& appended) {
  const TableSource& source = table.source();
  if (source.format != TableFormat::kCsv) source.file.fail("only a CSV or TSV table can be written back");
  std::map<std::size_t, const ColumnEdit*> by_column;
  for (const ColumnEdit& edit : edits) {
    const bool fits = edit.column < source.columns.size() && edit.cells.size() == source.rows;
    if (!fits || !by_column.emplace(edit.column, &edit).second)
      source.file.fail("an edit must name a column of the table once, with a cell for each row");
  }
  const CsvLayout& layout = layout_of(source);
  const char separator = layout.separator;
  Copier copier{separator, source.bytes->data()};
  std::string& csv = copier.csv;
  Row row;
  if (layout.header != nullptr) {
    CsvScanner(between(layout.header, end_of(layout.data)), separator).next(row, &copier.raw);
    if (!appended.empty()) copier.pass(source.columns.size() - (layout.short_header ? 2 : 1));
  }
  for (const NewColumn& column : appended) {
    if (rows_of(column) != source.rows)
      source.file.fail("the new column " + cite(column.name) + " must have a cell for each row");
    if (layout.header != nullptr) append_text(csv += separator, column.name, separator);
  }
  CsvScanner scanner(layout.data, separator);
  for (std::size_t r = 0; scanner.next(row, &copier.raw); ++r) {
    for (const auto& [column, edit] : by_column) copier.replace(column, edit->cells[r]);
    if (!appended.empty()) copier.pass(source.columns.size() - 1);
    for (const NewColumn& column : appended) {
      append_cell(csv += separator, column, r, separator, source.decimal);
      if (separator == ' ' && csv.ends_with(' ')) csv += '?';  // a blank would vanish among the spaces
    }
  }
  return std::move(csv.append(copier.copied, end_of(*source.bytes)));
}

}  // namespace arcut
