#include "data/csv/scanner.hpp"

#include <algorithm>

namespace arcut {
namespace {

bool ends_line(char c) {
  return c == '\n' || c == '\r';
}

std::string undouble_quotes(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) result += text[i];
  return result;
}

}  // namespace

bool CsvScanner::next(Row& row, std::vector<std::string_view>* raw) {
  after_gap_ = false;
  open_quote_ = nullptr;
  spans_lines_ = false;
  while (!rest_.empty()) {
    split_row(row, raw);
    if (std::any_of(row.cells.begin(), row.cells.end(),
                    [](const Cell& cell) { return !cell.text.empty(); })) {
      return true;
    }
    after_gap_ = true;
    if (row.cells.size() > 1) blank_rows_.push_back(row.start);
  }
  return false;
}

inline bool CsvScanner::ends_cell(char c) const {
  return c == separator_ || ends_line(c) || (separator_ == ' ' && c == '\t');
}

// The text of the cell that starts at `first`, if quotes wrap all of it; in `"Hi" she said` they are text.
// Sets `stop` to the cell's end.
std::optional<std::string_view> CsvScanner::read_quoted(const char* first, const char*& stop, Row& row) {
  const std::string_view rest = between(first + 1, end_of(rest_));
  std::size_t close = rest.find('"');
  while (close != std::string_view::npos && rest.substr(close + 1).starts_with('"'))
    close = rest.find('"', close + 2);
  if (close == std::string_view::npos) {
    open_quote_ = first;
    return std::nullopt;
  }
  stop = &rest[close] + 1;
  while (separator_ != ' ' && is_padding(marks_.letter_at(stop))) ++stop;
  if (!ends_cell(marks_.letter_at(stop))) return std::nullopt;
  const std::string_view text = trim(rest.substr(0, close));
  spans_lines_ = spans_lines_ || std::any_of(text.begin(), text.end(), ends_line);
  return text.find('"') == std::string_view::npos ? text : row.keep(undouble_quotes(text));
}

// The text of any cell, which starts at `first` and has the first mark `mark`. Moves `first` past any
// padding, and `mark` to the cell's end.
[[gnu::always_inline]] inline std::string_view CsvScanner::read_cell(const char*& first, const char*& mark,
                                                                     Delimiters& marks, Row& row) {
  for (; mark == first && is_padding(marks.letter_at(mark)); ++first) mark = marks.next();
  if (marks.letter_at(first) == '"') {
    const char* stop = nullptr;
    const std::optional<std::string_view> text = read_quoted(first, stop, row);
    marks = Delimiters(between(text ? stop : first, end_of(rest_)), separator_);
    mark = marks.next();
    if (text) return *text;
  }
  while (!ends_cell(marks.letter_at(mark))) mark = marks.next();
  return trim(between(first, mark));
}

void CsvScanner::split_row(Row& row, std::vector<std::string_view>* raw) {
  Delimiters marks = marks_;  // a copy stays in registers
  // A cell whose first mark is the separator needs no closer look, unless the separator may be padding. No
  // text holds a zero byte.
  const char plain_end = separator_ == ' ' ? '\0' : separator_;
  if (raw != nullptr) raw->clear();
  row.start = rest_.data();
  row.unescaped.clear();
  // The last row's cells are overwritten, which spares clearing them.
  Cell* cell = row.cells.data();
  const Cell* room_end = cell + row.cells.size();
  std::size_t count = 0;
  const char* mark = nullptr;
  for (const char* first = row.start; first != nullptr; ++cell, ++count) {
    if (cell == room_end) [[unlikely]] {
      count = std::min(count, kMaxColumns);  // one cell past the limit is enough for the row to be refused
      row.cells.resize(count + 1);
      cell = &row.cells.back();
      room_end = cell + 1;
    }
    mark = marks.next();
    bool plain = marks.letter_at(mark) == plain_end;
    cell->text = between(first, mark);
    if (!plain && mark == first && marks.letter_at(mark) == '"') {
      // Most quoted cells end at their next quote, on the same line.
      const char* close = marks.next();
      while (marks.letter_at(close) == ' ' || marks.letter_at(close) == plain_end) close = marks.next();
      mark = marks.next();
      plain = mark == close + 1 && *close == '"' && marks.letter_at(mark) == plain_end;
      if (plain) cell->text = trim(between(first + 1, close));
    }
    if (!plain) cell->text = read_cell(first, mark, marks, row);
    cell->column = count;
    if (!plain && separator_ == ' ' && first == mark) break;  // the line ends in spaces
    if (raw != nullptr) [[unlikely]]
      raw->push_back(between(first, mark));
    first = plain || !ends_line(marks.letter_at(mark)) ? mark + 1 : nullptr;
  }
  row.cells.resize(count);
  if (between(mark, end_of(rest_)).starts_with("\r\n")) mark = marks.next();
  rest_ = between(mark == end_of(rest_) ? mark : mark + 1, end_of(rest_));
  marks_ = marks;
}

}  // namespace arcut
