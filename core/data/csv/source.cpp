// A CSV or TSV table: its rows, its decimal mark, and the kind of each column.
#include <algorithm>
#include <map>
#include <set>

#include "base/wording.hpp"
#include "data/csv/layout.hpp"
#include "data/csv/scanner.hpp"
#include "data/csv/survey.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

// For a cell that has no escapes, and so views the file.
bool is_quoted(const Cell& cell, const Row& row) {
  return cell.text.data() > row.start && *(cell.text.data() - 1) == '"';
}

class CsvSource final : public TableSource {
 public:
  CsvSource(OwnedText text, const ReadOptions& read_options)
      : TableSource(std::move(text), TableFormat::kCsv, read_options),
        layout_(find_layout(file, options, notes)) {
    named = layout_.header != nullptr;
    units_row = layout_.units;
    decimal = options.decimal.value_or('.');
    columns.resize(layout_.names.size());
    std::map<WordInColumn, Uses> doubtful;
    const std::vector<ColumnSurvey> surveys = survey(doubtful);
    find_decimal_mark(surveys);
    find_kinds(surveys);
    judge_missing_words(doubtful);
    survey_numbers();
    name_columns();
  }

  void scan(const RowVisitor& visit) const override {
    CsvScanner scanner(layout_.data, layout_.separator);
    Row row;
    while (next_row(scanner, row) && visit(row)) {
    }
  }

  bool is_missing(std::string_view cell, std::size_t column) const override {
    if (means_missing(cell) && !not_missing_.contains({column, cell})) return true;
    return is_missing_word(cell, options.missing, decimal);
  }

  std::optional<char> decimal_mark(std::optional<char> trained) const override {
    if (shows_mark_) return decimal;
    if (trained || !open_mark_) return trained;
    if (point_is_safe_) return '.';
    const std::string cause = " may have a decimal mark or a thousands mark; say which with " +
                              option("decimal", ".") + " or " + option("decimal", ",");
    scan([&](const Row& row) {
      for (const Cell& cell : row.cells) {
        if (shape_of(cell.text) == open_mark_) file.fail(row.start, cite(cell.text) + cause);
      }
      return true;
    });
    file.fail("a number" + cause);
  }

  const CsvLayout& layout() const { return layout_; }

 private:
  // How often a column has a word that may or may not mean missing.
  struct Uses {
    std::size_t bare = 0;
    std::size_t quoted = 0;
  };
  using WordInColumn = std::pair<std::size_t, std::string_view>;

  bool next_row(CsvScanner& scanner, Row& row) const {
    if (!scanner.next(row)) return false;
    if (scanner.open_quote() != nullptr) file.fail(scanner.open_quote(), "a quote is never closed");
    if (scanner.spans_lines()) refuse_stray_quotes(between(row.start, scanner.rest().data()));
    if (row.cells.size() != columns.size()) fit_to_columns(row);
    for (const auto& [column, word] : missing_unless_quoted_) {
      Cell& cell = row.cells[column];
      if (cell.text == word && !is_quoted(cell, row)) cell.text = {};
    }
    return true;
  }

  // Two stray quotes make one cell of all the rows between them. Text that really spans lines does not look
  // like a row on each.
  void refuse_stray_quotes(std::string_view row) const {
    std::vector<bool> always_number(columns.size(), true);
    Lines lines(row);
    while (auto line = lines.next()) {
      if (line->empty()) continue;
      const auto separators =
          static_cast<std::size_t>(std::count(line->begin(), line->end(), layout_.separator));
      if (separators + 1 != columns.size()) return;
      for (std::size_t c = 0; c < columns.size(); ++c) {
        const std::string_view cell = line->substr(0, line->find(layout_.separator));
        always_number[c] = always_number[c] && parse_formatted(trim(cell), decimal);
        line->remove_prefix(std::min(line->size(), cell.size() + 1));
      }
    }
    if (layout_.separator != '\t' && std::count(always_number.begin(), always_number.end(), true) == 0)
      return;
    file.fail(row.data(), "a quote on this line closes only on line " +
                              std::to_string(file.line_of(end_of(row) - 1)) +
                              ", past whole rows; remove it, or quote its cell and double the quotes inside");
  }

  void fit_to_columns(Row& row) const {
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
  std::vector<ColumnSurvey> survey(std::map<WordInColumn, Uses>& doubtful) {
    std::vector<ColumnSurvey> surveys(columns.size());
    std::size_t used = layout_.required;
    const bool own_words = !options.missing.empty();
    const auto is_doubtful = [&](std::string_view word) {
      return may_mean_missing(word) || std::count(options.literal.begin(), options.literal.end(), word) > 0;
    };
    std::vector<const char*> blank_rows;
    CsvScanner scanner(layout_.data, layout_.separator);
    for (Row row; next_row(scanner, row);) {
      count_row(row);
      if (columns.size() == 1 && scanner.after_gap()) blank_rows.push_back(row.start - 1);
      for (const Cell& cell : row.cells) {
        ColumnSurvey& column = surveys[cell.column];
        if (own_words && is_missing_word(cell.text, options.missing, decimal)) {
          column.add_shape(Shape::kMissing);
        } else if (column.add(cell.text) == Shape::kMissing && !cell.text.empty() && is_doubtful(cell.text)) {
          Uses& uses = doubtful[{cell.column, cell.text}];
          ++(is_quoted(cell, row) ? uses.quoted : uses.bare);
        }
      }
      for (std::size_t c = used; c < row.cells.size(); ++c) {
        if (!row.cells[c].text.empty()) used = c + 1;
      }
    }
    if (blank_rows.empty()) blank_rows = scanner.blank_rows();
    if (!blank_rows.empty()) {
      notes.push_back(warning("Skipped for holding no value: " + counted(blank_rows.size(), "row") +
                              ", from line " + std::to_string(file.line_of(blank_rows[0])) + "."));
    }
    columns.resize(used);
    surveys.resize(used);
    return surveys;
  }

  void find_decimal_mark(const std::vector<ColumnSurvey>& surveys) {
    shows_mark_ = options.decimal.has_value();
    if (shows_mark_) return;
    std::map<Shape, std::size_t> total;
    bool wholes_beside_points = false;
    for (const ColumnSurvey& column : surveys) {
      if (column.numbers() <= column.count(Shape::kWord) + column.count(Shape::kDate)) continue;
      for (const Shape shape : {Shape::kPoint, Shape::kComma, Shape::kEitherPoint, Shape::kEitherComma})
        total[shape] += column.count(shape);
      if (column.count(Shape::kWhole) > 0 && column.count(Shape::kEitherPoint) > 0)
        wholes_beside_points = true;
    }
    const bool points = total[Shape::kPoint] > 0;
    const bool either_points = total[Shape::kEitherPoint] > 0;
    const bool by_commas = layout_.separator == ',';
    // Between commas, "1,2" may be a list of tags, and so says nothing of 1.234.
    const bool commas =
        total[Shape::kComma] > total[Shape::kPoint] && !(by_commas && (points || either_points));
    shows_mark_ = points || commas;
    if (commas) {
      decimal = ',';
      notes.emplace_back("Numbers were read with a decimal comma (see " + option("decimal") + ").");
    }
    if (shows_mark_) return;
    if (total[Shape::kEitherComma] > 0) {
      open_mark_ = Shape::kEitherComma;
    } else if (either_points) {
      open_mark_ = Shape::kEitherPoint;
      // Where 1.234 is above a thousand, cells are parted by semicolons, or at least 649 stands beside it.
      point_is_safe_ =
          by_commas ? total[Shape::kComma] == 0 : layout_.separator != ';' && !wholes_beside_points;
    }
  }

  void find_kinds(const std::vector<ColumnSurvey>& surveys) {
    std::vector<std::size_t> unsettled;
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (auto few = surveys[c].values(decimal)) {
        columns[c].two_valued = few->merged().size() <= 2;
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
      const Vocabulary merged = found[k].merged();
      columns[c].kind = surveys[c].kind_by_values(merged, decimal);
      columns[c].two_valued = merged.size() <= 2;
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

  // Among words, NA is a value if it is quoted, or if the column writes its missing cells in another way.
  void judge_missing_words(const std::map<WordInColumn, Uses>& doubtful) {
    std::vector<std::size_t> blanks;
    for (const Column& column : columns) blanks.push_back(column.missing);
    for (const auto& [use, uses] : doubtful) blanks[use.first] -= uses.bare + uses.quoted;

    for (const auto& [use, uses] : doubtful) {
      const auto& [c, word] = use;
      Column& column = columns[c];
      if (column.kind == ColumnKind::kNumber || column.kind == ColumnKind::kDate) continue;
      const bool literal = std::count(options.literal.begin(), options.literal.end(), word) > 0;
      if (!literal && uses.quoted == 0 && blanks[c] == 0) {
        doubted.emplace(c, word);
        continue;
      }
      not_missing_.insert(use);
      // R writes the word in quotes and a missing cell without.
      const bool only_quoted = !literal && blanks[c] == 0;
      if (only_quoted) missing_unless_quoted_.push_back(use);
      const std::size_t cells = uses.quoted + (only_quoted ? 0 : uses.bare);
      column.missing -= cells;
      if (const auto known = values.find(c); known != values.end()) {
        known->second.count(word, cells);
        column.two_valued = known->second.merged().size() <= 2;
      }
    }
  }

  void name_columns() {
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

  CsvLayout layout_;
  bool shows_mark_ = false;         // some number can be read with only one mark, or the user named it
  std::optional<Shape> open_mark_;  // otherwise, the numbers that either mark would fit
  bool point_is_safe_ = false;      // and whether they are most unlikely to be thousands
  std::set<WordInColumn> not_missing_;
  std::vector<WordInColumn> missing_unless_quoted_;
};

}  // namespace

const CsvLayout& layout_of(const TableSource& csv) {
  return static_cast<const CsvSource&>(csv).layout();
}

std::shared_ptr<const TableSource> read_csv(OwnedText text, const ReadOptions& options) {
  return std::make_shared<CsvSource>(std::move(text), options);
}

}  // namespace arcut
