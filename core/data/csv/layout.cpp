#include "data/csv/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/csv/header.hpp"
#include "data/csv/scanner.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr std::size_t kSampleRows = 100;
constexpr std::size_t kSampleCells = 100'000;
constexpr std::size_t kFewestSampleRows = 8;
constexpr double kRounding = 0.01;  // of the numbers that a spreadsheet shows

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
    const auto numbers =
        std::count_if(last.begin(), last.end(), [](const auto& cell) { return parse_plain<double>(cell); });
    // One column of text, or of "80 kg" below its name, has spaces too.
    const bool one_column = numbers < (sample[0].cells.size() == 1 ? 2 : 1);
    if (share <= best_share || (separator == ' ' && one_column)) continue;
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

// Whether most numbers of the last row are the sums of their columns, which no row of data achieves.
bool holds_sums(const Row& last, std::string_view above, char separator, char decimal) {
  std::vector<double> sums(last.cells.size());
  std::vector<double> sizes(last.cells.size());
  std::size_t rows = 0;
  CsvScanner scanner(above, separator);
  for (Row row; scanner.next(row); ++rows) {
    for (std::size_t c = 0; c < std::min(sums.size(), row.cells.size()); ++c) {
      const double number = parse_formatted(row.cells[c].text, decimal).value_or(0);
      if (!std::isfinite(number)) continue;
      sums[c] += number;
      sizes[c] += std::abs(number);
    }
  }
  int lead = 0;
  for (const auto& [text, c] : last.cells) {
    const auto total = parse_formatted(text, decimal);
    if (total && sizes[c] > 0) lead += std::abs(*total - sums[c]) <= kRounding * sizes[c] ? 1 : -1;
  }
  return rows >= 2 && lead > 0;
}

void drop_totals(const TextFile& file, CsvLayout& layout, Notes& notes) {
  const std::string_view data = layout.data;
  const std::size_t last = data.find_last_not_of(std::string(" \t\r\n") + layout.separator);
  const std::size_t line_end = data.substr(0, last).find_last_of("\r\n");
  if (last == std::string_view::npos || line_end == std::string_view::npos) return;
  const std::string_view above = data.substr(0, line_end + 1);
  Row row;
  if (!CsvScanner(data.substr(above.size()), layout.separator).next(row)) return;
  const auto has_text = [](const Cell& cell) { return !cell.text.empty(); };
  const std::string word = name_key(std::find_if(row.cells.begin(), row.cells.end(), has_text)->text);
  if (!is_one_of(word, {"total", "totals", "total:", "grand total", "sum"})) return;
  if (!holds_sums(row, above, layout.separator, '.') && !holds_sums(row, above, layout.separator, ','))
    return;
  notes.push_back(warning("Line " + std::to_string(file.line_of(row.start)) +
                          " holds the sums of its columns and was skipped."));
  layout.data = above;
}

// R's write.table gives each row a name, and that column none. With commas, a spare cell in every row more
// likely comes from a decimal comma.
bool has_row_names(const std::vector<SampleRow>& sample, char separator) {
  if (sample.size() < 2 || sample[0].cells.size() < 2) return false;
  if (separator == ',' && *sample[1].start != '"') return false;
  std::set<std::string_view> names;
  bool ends_filled = false;
  for (const SampleRow& row : std::span(sample).subspan(1)) {
    if (row.cells.size() != sample[0].cells.size() + 1) return false;
    names.insert(row.cells[0]);
    ends_filled = ends_filled || !row.cells.back().empty();
  }
  return ends_filled && names.size() + 1 == sample.size();
}

void check_options(const TextFile& file, char separator, const ReadOptions& options) {
  if (separator != '\t' && (separator < ' ' || separator > '~' || separator == '"')) {
    file.fail("the separator must be a tab or a printable ASCII character other than the quote");
  }
  if (options.decimal && *options.decimal != '.' && *options.decimal != ',') {
    file.fail("the decimal mark must be a point or a comma");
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
  std::vector<SampleRow> sample = sample_rows(file, text, layout.separator);
  if (sample.empty()) file.fail("there are no rows of data");
  const bool row_names = has_row_names(sample, layout.separator);
  if (row_names) sample[0].cells.emplace(sample[0].cells.begin());
  const TableTop top = find_top(sample, usual_width(sample).cells, options);

  const SampleRow& first = sample[top.row];
  if (top.row > 0) {
    // Only a header proves that the lines above it are not rows.
    notes.emplace_back("The table starts on line " + std::to_string(file.line_of(first.start)) +
                           "; the text above it was skipped (see " + option("skip") + ").",
                       /*is_warning=*/!top.header);
  }
  if (top.header) {
    layout.header = first.start;
    layout.short_header = row_names && top.row == 0;
    layout.names = first.cells;
    layout.required = first.extent();
    layout.data = between(sample[top.row + (top.units ? 1 : 0)].end, end_of(text));
  } else {
    if (!options.header)
      notes.emplace_back("There is no header, so columns go by number (see " + option("header") + ").");
    layout.names.resize(first.cells.size());
    layout.required = std::min(top.extent, first.cells.size());
    layout.data = between(first.start, end_of(text));
  }
  if (top.units) {
    layout.units = sample[top.row + 1].start;
    notes.push_back(
        warning("Line " + std::to_string(file.line_of(layout.units)) +
                " has words where the rows below have numbers, and was skipped as a row of units."));
  }
  drop_totals(file, layout, notes);
  return layout;
}

}  // namespace arcut
