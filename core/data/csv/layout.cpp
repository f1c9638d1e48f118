#include "data/csv/layout.hpp"

#include <algorithm>
#include <map>

#include "arcut/limits.hpp"
#include "data/csv/header.hpp"
#include "data/csv/scanner.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr std::size_t kSampleRows = 100;
constexpr std::size_t kSampleCells = 100'000;
constexpr std::size_t kFewestSampleRows = 8;

std::vector<SampleRow> sample_rows(const TextFile& file, std::string_view text, char separator) {
  std::vector<SampleRow> sample;
  CsvScanner scanner(text, separator);
  Row row;
  std::size_t cells = 0;
  while (sample.size() < (cells < kSampleCells ? kSampleRows : kFewestSampleRows) && scanner.next(row)) {
    file.check_limit(row.start, row.cells.size(), kMaxColumns, "columns");
    SampleRow& kept = sample.emplace_back(SampleRow{row.start, scanner.rest().data(), scanner.after_gap()});
    kept.cells.reserve(row.cells.size());
    for (const Cell& cell : row.cells) kept.cells.emplace_back(cell.text);
    cells += row.cells.size();
  }
  return sample;
}

struct Width {
  std::size_t cells = 0;
  std::size_t rows = 0;
};

// The commonest width. A title has one cell, so that width wins only where most rows have it.
Width usual_width(const std::vector<SampleRow>& sample) {
  std::map<std::size_t, std::size_t> rows_by_width;
  for (const SampleRow& row : sample) ++rows_by_width[row.cells.size()];
  Width usual;
  for (const auto& [cells, rows] : rows_by_width) {
    const bool titles = cells == 1 && sample.back().cells.size() > 1 && rows * 3 <= sample.size() * 2;
    if (rows >= usual.rows && !titles) usual = {cells, rows};
  }
  return usual;
}

// The one that gives most rows the same width. The comma loses ties, as it may be a decimal mark.
char find_separator(const TextFile& file, std::string_view text) {
  char best = ',';
  double best_share = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (separator == ' ' && best_share > 0) break;
    const std::vector<SampleRow> sample = sample_rows(file, text, separator);
    const Width width = usual_width(sample);
    if (width.cells < 2) continue;
    const double share = static_cast<double>(width.rows) / static_cast<double>(sample.size());
    const std::vector<std::string>& last = sample.back().cells;
    const bool numbers =
        std::any_of(last.begin(), last.end(), [](const auto& cell) { return parse_plain<double>(cell); });
    if (share <= best_share || (separator == ' ' && !numbers)) continue;  // or it is one column of text
    best = separator;
    best_share = share;
  }
  return best;
}

// Excel reads a first line such as "sep=;".
std::optional<char> take_separator_line(std::string_view& text) {
  Lines lines(text);
  const std::string_view line = lines.next().value_or("");
  if (line.size() != 5 || !line.starts_with("sep=")) return std::nullopt;
  text = lines.rest();
  return line[4];
}

void drop_totals(const TextFile& file, CsvLayout& layout, Notes& notes) {
  const std::string_view data = layout.data;
  const std::size_t last = data.find_last_not_of(std::string(" \t\r\n") + layout.separator);
  const std::size_t line_end = data.substr(0, last).find_last_of("\r\n");
  if (last == std::string_view::npos || line_end == std::string_view::npos) return;
  const std::string_view above = data.substr(0, line_end + 1);
  Row row;
  if (!CsvScanner(data.substr(above.size()), layout.separator).next(row)) return;
  const std::string_view word = std::find_if(row.cells.begin(), row.cells.end(), [](const Cell& cell) {
                                  return !cell.text.empty();
                                })->text;
  if (!is_one_of(name_key(word), {"total", "totals", "total:", "grand total", "sum"})) return;
  if (above.find(word) != std::string_view::npos) return;  // then it is a category like any other
  notes.push_back("Line " + std::to_string(file.line_of(row.start)) + " holds totals and was skipped.");
  layout.data = above;
}

void check_options(const TextFile& file, char separator, const ReadOptions& options) {
  if (separator != '\t' && (separator < ' ' || separator > '~' || separator == '"')) {
    file.fail("--separator must be a tab or a printable ASCII character other than the quote");
  }
  if (options.decimal && *options.decimal != '.' && *options.decimal != ',') {
    file.fail("--decimal must be a point or a comma");
  }
}

}  // namespace

CsvLayout find_layout(const TextFile& file, const ReadOptions& options, Notes& notes) {
  Lines lines(file.text());
  for (std::size_t i = 0; i < options.skip.value_or(0) && lines.next(); ++i) {
  }
  std::string_view text = lines.rest();
  std::optional<char> separator = take_separator_line(text);
  if (options.separator) separator = options.separator;

  CsvLayout layout{separator ? *separator : find_separator(file, text)};
  check_options(file, layout.separator, options);
  const std::vector<SampleRow> sample = sample_rows(file, text, layout.separator);
  if (sample.empty()) file.fail("there are no rows of data");
  const TableTop top = find_top(sample, usual_width(sample).cells, options);

  const SampleRow& first = sample[top.row];
  if (top.row > 0) {
    notes.push_back("The table starts on line " + std::to_string(file.line_of(first.start)) +
                    "; the text above it was skipped (--skip sets this).");
  }
  if (top.header) {
    layout.header = first.start;
    layout.names = first.cells;
    layout.required = first.extent();
    layout.data = between(sample[top.row + (top.units ? 1 : 0)].end, end_of(text));
  } else {
    if (!options.header)
      notes.emplace_back("There is no header, so columns go by number (--header sets this).");
    layout.names.resize(first.cells.size());
    layout.required = std::min(top.extent, first.cells.size());
    layout.data = between(first.start, end_of(text));
  }
  if (top.units) {
    notes.push_back("Line " + std::to_string(file.line_of(sample[top.row + 1].start)) +
                    " has no numbers where the rows below do, and was skipped as a row of units.");
  }
  drop_totals(file, layout, notes);
  return layout;
}

}  // namespace arcut
