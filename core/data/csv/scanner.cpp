#include "data/csv/scanner.hpp"

#include <algorithm>

namespace arcut {
namespace {

bool ends_line(char c) {
  return c == '\n' || c == '\r';
}

// The text of a cell whose first mark is a blank or a quote. Moves `mark` to the cell's end, or makes it null
// if the cell is not simple.
[[gnu::always_inline]] inline std::string_view cell_with_marks(const char* first, const char*& mark,
                                                               Delimiters& marks, char separator) {
  const auto ends_cell = [&] { return *mark == separator || ends_line(*mark); };
  if (*first != '"') {
    while (mark != nullptr && !ends_cell()) mark = marks.next();
    if (mark == nullptr) return {};
    const std::string_view text = trim(between(first, mark));
    if (text.starts_with('"')) mark = nullptr;
    return text;
  }
  const char* close = marks.next();
  while (close != nullptr && *close != '"' && !ends_line(*close)) close = marks.next();
  mark = marks.next();
  if (mark != nullptr && *close == '"' && mark == close + 1 && ends_cell())
    return trim(between(first + 1, close));
  mark = nullptr;
  return {};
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
    if (separator_ == ' ' || !split_at_marks(row, raw)) {
      row.reset(rest_.data());
      split_by_cells(row, raw);
      marks_ = Delimiters(rest_, separator_);
    }
    if (std::any_of(row.cells.begin(), row.cells.end(),
                    [](const Cell& cell) { return !cell.text.empty(); })) {
      return true;
    }
    after_gap_ = true;
    if (row.cells.size() > 1) blank_rows_.push_back(row.start);
  }
  return false;
}

// The common case: a whole line, whose only quotes wrap cells tightly. Otherwise it reads nothing.
bool CsvScanner::split_at_marks(Row& row, std::vector<std::string_view>* raw) {
  const char separator = separator_;
  Delimiters marks = marks_;  // a copy stays in registers
  if (raw != nullptr) raw->clear();
  // The last row's cells are overwritten, which spares clearing them.
  Cell* cell = row.cells.data();
  const Cell* room_end = cell + row.cells.size();
  std::size_t count = 0;
  const char* mark = nullptr;
  for (const char* first = rest_.data(); count == 0 || *mark == separator; first = mark + 1) {
    mark = marks.next();
    if (mark == nullptr) return false;
    std::string_view text = between(first, mark);
    if (*mark != separator && !ends_line(*mark)) {
      text = cell_with_marks(first, mark, marks, separator);
      if (mark == nullptr) return false;
    }
    if (cell == room_end) [[unlikely]] {
      if (count > kMaxColumns) return false;
      cell = &row.cells.emplace_back();
      room_end = cell + 1;
    }
    cell->text = text;
    cell->column = count;
    ++cell;
    ++count;
    if (raw != nullptr) [[unlikely]]
      keep_raw(between(first, mark), *raw);
  }
  row.cells.resize(count);
  row.start = rest_.data();
  row.unescaped.clear();
  if (between(mark, end_of(rest_)).starts_with("\r\n")) mark = marks.next();
  rest_ = between(mark + 1, end_of(rest_));
  marks_ = marks;
  return true;
}

void CsvScanner::keep_raw(std::string_view bytes, std::vector<std::string_view>& raw) const {
  skip_padding(bytes);
  raw.push_back(bytes);
}

inline bool CsvScanner::ends_cell(char c) const {
  return c == separator_ || ends_line(c) || (separator_ == ' ' && c == '\t');
}

inline void CsvScanner::skip_padding(std::string_view& text) const {
  while (!text.empty() && (text[0] == ' ' || (text[0] == '\t' && separator_ != '\t'))) text.remove_prefix(1);
}

inline std::string_view CsvScanner::take_unquoted() {
  const char* next = rest_.data();
  while (next != end_of(rest_) && !ends_cell(*next)) ++next;
  const std::string_view text = between(rest_.data(), next);
  rest_.remove_prefix(text.size());
  return text;
}

void CsvScanner::split_by_cells(Row& row, std::vector<std::string_view>* raw) {
  if (raw != nullptr) raw->clear();
  for (;;) {
    skip_padding(rest_);
    const char* first = rest_.data();
    const auto quoted = rest_.starts_with('"') ? take_quoted(row) : std::nullopt;
    row.add(trim(quoted ? *quoted : take_unquoted()), row.cells.size());
    if (raw != nullptr) raw->push_back(between(first, rest_.data()));
    skip_padding(rest_);
    if (rest_.empty()) return;
    if (rest_[0] == '\n' || rest_[0] == '\r') break;
    if (separator_ != ' ') rest_.remove_prefix(1);
  }
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
}

// Quotes count only where they wrap the whole cell; in `"Hi" she said` they are text.
std::optional<std::string_view> CsvScanner::take_quoted(Row& row) {
  bool doubled = false;
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close + 1).starts_with('"')) {
    doubled = true;
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    open_quote_ = rest_.data();
    return std::nullopt;
  }
  std::string_view after = rest_.substr(close + 1);
  if (separator_ != ' ') skip_padding(after);
  if (!after.empty() && !ends_cell(after[0])) return std::nullopt;
  const std::string_view text = rest_.substr(1, close - 1);
  rest_.remove_prefix(close + 1);
  spans_lines_ = spans_lines_ || std::any_of(text.begin(), text.end(), ends_line);
  return doubled ? row.keep(undouble_quotes(text)) : text;
}

}  // namespace arcut
