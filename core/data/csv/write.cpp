#include <algorithm>
#include <cmath>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/csv/scanner.hpp"
#include "data/csv/source.hpp"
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
  const auto append_cell = [&](std::string_view text) {
    append_text(csv, text, ',');
    csv += ',';
  };
  for (const TextColumn& column : kept) {
    if (column.cells.size() != rows)
      throw Error("the column " + cite(column.name) + " must have a cell for each row");
    append_cell(column.name);
  }
  std::for_each(names.begin(), names.end(), append_cell);
  if (csv.empty()) return csv;
  csv.back() = '\n';
  csv.reserve(csv.size() + 2 * rows * names.size());
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t start = csv.size();
    for (const TextColumn& column : kept) append_cell(column.cells[row]);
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

// Copies the file, and steps aside only where a cell changes or columns are added.
class Rewriter {
 public:
  Rewriter(const CsvSource& source, const std::vector<NewColumn>& appended)
      : source_(source),
        separator_(source.layout().separator),
        appended_(appended),
        copied_(source.bytes->data()) {
    csv_.reserve(source.bytes->size());
  }

  std::string run(std::vector<const ColumnEdit*> edits) {
    std::sort(edits.begin(), edits.end(), [](const auto* a, const auto* b) { return a->column < b->column; });
    const CsvLayout& layout = source_.layout();
    Row row;
    if (layout.header != nullptr && !appended_.empty()) {
      CsvScanner(between(layout.header, end_of(layout.data)), separator_).next(row, &raw_);
      append_names();
    }
    CsvScanner scanner(layout.data, separator_);
    for (std::size_t r = 0; scanner.next(row, &raw_); ++r) {
      for (const ColumnEdit* edit : edits) replace(edit->column, edit->cells[r]);
      append_cells(r);
    }
    copy_to(end_of(*source_.bytes));
    return std::move(csv_);
  }

 private:
  void copy_to(const char* place) {
    csv_.append(copied_, place);
    copied_ = place;
  }

  // The bytes of a cell of the current row. A row that stops short of it gets the separators that it lacks.
  std::string_view reach(std::size_t column) {
    while (raw_.size() <= column) {
      copy_to(end_of(raw_.back()));
      csv_ += separator_;
      raw_.emplace_back(copied_, 0);
    }
    return raw_[column];
  }

  void replace(std::size_t column, const std::string& text) {
    if (text.empty()) return;
    const std::string_view old = reach(column);
    copy_to(old.data());
    // A class that is a number with a decimal comma must stay a number.
    const bool bare = separator_ != ',' && parse_plain<double>(text, ',');
    if (bare) {
      csv_ += text;
    } else {
      append_text(csv_, text, separator_);
    }
    copied_ = end_of(old);
  }

  void append_names() {
    copy_to(end_of(reach(source_.columns.size() - (source_.layout().short_header ? 2 : 1))));
    for (const NewColumn& column : appended_) {
      csv_ += separator_;
      append_text(csv_, column.name, separator_);
    }
  }

  void append_cells(std::size_t r) {
    if (appended_.empty()) return;
    copy_to(end_of(reach(source_.columns.size() - 1)));
    for (const NewColumn& column : appended_) {
      csv_ += separator_;
      const std::size_t size = csv_.size();
      if (const auto* texts = std::get_if<std::vector<std::string>>(&column.cells)) {
        append_text(csv_, (*texts)[r], separator_);
      } else if (const double number = std::get<std::vector<double>>(column.cells)[r];
                 std::isfinite(number)) {
        const bool quoted = source_.decimal == separator_;
        if (quoted) csv_ += '"';
        append_number(csv_, number, source_.decimal);
        if (quoted) csv_ += '"';
      }
      if (separator_ == ' ' && csv_.size() == size) csv_ += '?';  // a blank would vanish among the spaces
    }
  }

  const CsvSource& source_;
  char separator_;
  const std::vector<NewColumn>& appended_;
  std::vector<std::string_view> raw_;
  const char* copied_;
  std::string csv_;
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
  const auto size = [](const auto& cells) { return cells.size(); };
  const std::size_t rows = columns.empty() ? 0 : std::visit(size, columns[0].cells);
  return write_rows(kept, names, rows, [&](std::string& csv, std::size_t row) {
    for (const NewColumn& column : columns) {
      const auto* words = std::get_if<std::vector<std::string>>(&column.cells);
      const auto* numbers = std::get_if<std::vector<double>>(&column.cells);
      if (words != nullptr) append_text(csv, words->at(row), ',');
      if (numbers != nullptr && !std::isnan(numbers->at(row))) append_number(csv, numbers->at(row));
      csv += ',';
    }
  });
}

std::string rewrite_csv(const Table& table, const std::vector<ColumnEdit>& edits,
                        const std::vector<NewColumn>& appended) {
  const TableSource& source = table.source();
  if (source.format != TableFormat::kCsv) source.file.fail("only a CSV or TSV table can be written back");
  std::vector<const ColumnEdit*> chosen;
  std::vector<bool> edited(source.columns.size());
  for (const ColumnEdit& edit : edits) {
    if (edit.column >= edited.size() || edited[edit.column] || edit.cells.size() != source.rows) {
      source.file.fail("an edit must name a column of the table once, with a cell for each row");
    }
    edited[edit.column] = true;
    chosen.push_back(&edit);
  }
  for (const NewColumn& column : appended) {
    if (std::visit([](const auto& cells) { return cells.size(); }, column.cells) != source.rows) {
      source.file.fail("the new column " + cite(column.name) + " must have a cell for each row");
    }
  }
  return Rewriter(static_cast<const CsvSource&>(source), appended).run(std::move(chosen));
}

}  // namespace arcut
