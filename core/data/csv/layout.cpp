#include "data/csv/layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/csv/scanner.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr std::size_t kSampleRows = 100;
constexpr std::size_t kSampleCells = 100'000;
constexpr std::size_t kFewestSampleRows = 8;
constexpr std::size_t kManyRows = 10;
constexpr double kRounding = 0.01;  // of the numbers that a spreadsheet shows

struct SampleRow {
  const char* start = nullptr;
  const char* end = nullptr;
  bool after_gap = false;
  std::vector<std::string> cells;

  // The number of cells up to the last that has text.
  std::size_t extent() const {
    std::size_t count = cells.size();
    while (count > 0 && cells[count - 1].empty()) --count;
    return count;
  }
};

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

// The commonest width, and how many rows have it. A title has one cell, so that width wins only where most
// rows have it.
std::pair<std::size_t, std::size_t> usual_width(const std::vector<SampleRow>& sample) {
  std::map<std::size_t, std::size_t> rows_by_width;
  for (const SampleRow& row : sample) ++rows_by_width[row.cells.size()];
  std::pair<std::size_t, std::size_t> usual;
  for (const auto& [cells, rows] : rows_by_width) {
    const bool titles = cells == 1 && sample.back().cells.size() > 1 && rows * 3 <= sample.size() * 2;
    if (rows >= usual.second && !titles) usual = {cells, rows};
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
    const auto [width, rows] = usual_width(sample);
    if (width < 2) continue;
    const double share = static_cast<double>(rows) / static_cast<double>(sample.size());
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

std::optional<double> number_in(std::string_view cell) {
  const auto number = parse_formatted(cell, '.');
  return number ? number : parse_formatted(cell, ',');
}

bool is_figure(std::string_view cell) {
  return number_in(cell) || looks_like_date(cell);
}

// How one row compares with the rows further down.
struct Votes {
  std::size_t words_over_figures = 0;
  std::size_t new_words = 0;  // over a column of few categories
  std::size_t figures = 0;
  std::size_t repeated_words = 0;
  std::size_t new_figures = 0;  // that a column of many rows never has again
  std::vector<double> numbers;

  // Names may be numbers: years, wavelengths, or the 0, 1, 2 of an unnamed data frame.
  bool numbers_are_names() const {
    if (numbers.size() < 2 || repeated_words > 0) return false;
    if (std::adjacent_find(numbers.begin(), numbers.end(), std::greater_equal<>()) != numbers.end())
      return false;

    const bool counting =
        numbers.back() - numbers.front() == static_cast<double>(numbers.size() - 1) &&
        std::all_of(numbers.begin(), numbers.end(), [](double x) { return x == std::floor(x); });
    if (words_over_figures > 0) return counting || numbers.size() >= 5;
    if (new_words > 0) return counting && numbers.size() >= 3;
    // The shorter the count, the likelier that it is data.
    const bool out_of_place = numbers.size() >= 5 || new_figures >= (numbers.size() == 2 ? 2 : 1);
    return counting && numbers[0] == 0 && out_of_place;
  }

  bool for_units() const { return figures + repeated_words == 0 && words_over_figures >= 2; }

  bool for_names() const {
    const std::size_t for_data = figures + repeated_words;
    return for_data == 0 || 2 * words_over_figures + new_words > 2 * for_data || numbers_are_names();
  }
};

class Sample {
 public:
  Sample(const std::vector<SampleRow>& rows, std::size_t width, const std::vector<std::string>& missing)
      : rows_(rows), missing_(missing) {
    for (const SampleRow& row : rows) {
      if (row.cells.size() == width) extent_ = std::max(extent_, row.extent());
    }
    for (std::size_t c = 0; c < extent_; ++c) bodies_.push_back(body_of(c));
  }

  std::size_t extent() const { return extent_; }

  // A title or a line of export details, even one that a spreadsheet has padded with separators.
  bool is_thin(std::size_t r) const {
    const SampleRow& row = rows_[r];
    const auto blanks = static_cast<std::size_t>(std::count(row.cells.begin(), row.cells.end(), ""));
    return row.cells.size() < extent_ || (row.cells.size() - blanks) * 2 < extent_ ||
           (row.extent() == 1 && extent_ > 1);
  }

  // With no header below it, a row is skipped only if it cannot be data, or names, with a cell lost.
  bool is_title(std::size_t r) const {
    const SampleRow& row = rows_[r];
    const bool comment = row.cells[0].starts_with('#') && row.cells.size() != extent_;
    const bool short_row = row.cells.size() * 2 <= extent_;
    const bool padded = row.extent() == 1 && bodies_[0] == Body::kFigures;
    return (comment || short_row || padded) && !is_absent(row.cells[0]) && !is_figure(row.cells[0]);
  }

  Votes votes(std::size_t r) const {
    Votes votes;
    for (std::size_t c = 0; c < std::min(extent_, rows_[r].cells.size()); ++c) {
      const std::string& cell = rows_[r].cells[c];
      if (is_absent(cell)) continue;
      if (is_figure(cell)) {
        ++votes.figures;
        if (rows_.size() >= kManyRows && !recurs_below(r, c)) ++votes.new_figures;
        if (const auto number = number_in(cell)) votes.numbers.push_back(*number);
      } else if (recurs_below(r, c)) {
        ++votes.repeated_words;
      } else if (bodies_[c] == Body::kFigures) {
        ++votes.words_over_figures;
      } else if (bodies_[c] == Body::kCategories) {
        ++votes.new_words;
      }
    }
    return votes;
  }

  std::size_t distinct_cells(std::size_t r) const {
    std::set<std::string_view> cells(rows_[r].cells.begin(), rows_[r].cells.end());
    cells.erase("");
    return cells.size();
  }

 private:
  enum class Body : std::uint8_t { kFigures, kCategories, kOther };

  bool is_absent(std::string_view cell) const {
    return means_missing(cell) || means_no_number(cell) ||
           std::find(missing_.begin(), missing_.end(), cell) != missing_.end();
  }

  bool recurs_below(std::size_t r, std::size_t c) const {
    for (std::size_t below = r + 1; below < rows_.size(); ++below) {
      if (c < rows_[below].cells.size() && rows_[below].cells[c] == rows_[r].cells[c]) return true;
    }
    return false;
  }

  Body body_of(std::size_t c) const {
    std::size_t figures = 0;
    std::size_t words = 0;
    std::set<std::string_view> distinct;
    for (std::size_t r = rows_.size() / 2; r < rows_.size(); ++r) {
      if (c >= rows_[r].cells.size() || is_absent(rows_[r].cells[c])) continue;
      if (is_figure(rows_[r].cells[c])) {
        ++figures;
      } else {
        ++words;
        distinct.insert(rows_[r].cells[c]);
      }
    }
    if (figures > 0 && figures >= words) return Body::kFigures;
    return words > 0 && distinct.size() * 2 <= words ? Body::kCategories : Body::kOther;
  }

  const std::vector<SampleRow>& rows_;
  const std::vector<std::string>& missing_;
  std::size_t extent_ = 0;
  std::vector<Body> bodies_;
};

// Of the rows of words above the data, the fullest. Group names above it are fewer, and so are units below.
std::optional<std::size_t> find_names(const std::vector<SampleRow>& rows, const Sample& sample) {
  std::optional<std::size_t> best;
  std::size_t most = 0;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (sample.is_thin(r)) continue;
    const Votes votes = sample.votes(r);
    if (!votes.for_names() || (best && (votes.words_over_figures == 0 || votes.figures > 0))) break;
    const std::size_t count = sample.distinct_cells(r);
    const bool after_preamble = rows[r].after_gap || (best && rows[*best].cells[0].starts_with('#'));
    if (count > most || (count == most && after_preamble)) {
      best = r;
      most = count;
    }
  }
  return best;
}

// The table's first row, and whether it holds names.
std::pair<std::size_t, bool> find_top(const std::vector<SampleRow>& rows, const Sample& sample,
                                      const ReadOptions& options) {
  if (options.skip) return {0, options.header.value_or(sample.votes(0).for_names())};
  if (const auto names = options.header.value_or(true) ? find_names(rows, sample) : std::nullopt)
    return {*names, true};
  std::size_t top = 0;
  while (top + 1 < rows.size() && sample.is_title(top)) ++top;
  // A row of names with too few cells is still the header; the rows below it will be reported.
  const Votes votes = sample.votes(top);
  return {top, options.header.value_or(votes.words_over_figures > 0 && votes.for_names())};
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

}  // namespace

CsvLayout find_layout(const TextFile& file, const ReadOptions& options, Notes& notes) {
  Lines lines(file.text());
  for (std::size_t i = 0; i < options.skip.value_or(0) && lines.next(); ++i) {
  }
  std::string_view text = lines.rest();
  std::optional<char> separator = take_separator_line(text);
  if (options.separator) separator = options.separator;

  CsvLayout layout{separator ? *separator : find_separator(file, text)};
  if (layout.separator != '\t' &&
      (layout.separator < ' ' || layout.separator > '~' || layout.separator == '"'))
    file.fail("the separator must be a tab or a printable ASCII character other than the quote");
  if (options.decimal && *options.decimal != '.' && *options.decimal != ',')
    file.fail("the decimal mark must be a point or a comma");
  std::vector<SampleRow> sample = sample_rows(file, text, layout.separator);
  if (sample.empty()) file.fail("there are no rows of data");
  const bool row_names = has_row_names(sample, layout.separator);
  if (row_names) sample[0].cells.emplace(sample[0].cells.begin());
  const Sample judged(sample, usual_width(sample).first, options.missing);
  const auto [top, header] = find_top(sample, judged, options);
  const bool units = header && top + 2 < sample.size() && judged.votes(top + 1).for_units();

  const SampleRow& first = sample[top];
  if (top > 0) {
    // Only a header proves that the lines above it are not rows.
    notes.emplace_back("The table starts on line " + std::to_string(file.line_of(first.start)) +
                           "; the text above it was skipped (see " + option("skip") + ").",
                       /*is_warning=*/!header);
  }
  if (header) {
    layout.header = first.start;
    layout.short_header = row_names && top == 0;
    layout.names = first.cells;
    layout.required = first.extent();
    layout.data = between(sample[top + (units ? 1 : 0)].end, end_of(text));
  } else {
    if (!options.header)
      notes.emplace_back("There is no header, so columns go by number (see " + option("header") + ").");
    layout.names.resize(first.cells.size());
    layout.required = std::min(judged.extent(), first.cells.size());
    layout.data = between(first.start, end_of(text));
  }
  if (units) {
    layout.units = sample[top + 1].start;
    notes.push_back(
        warning("Line " + std::to_string(file.line_of(layout.units)) +
                " has words where the rows below have numbers, and was skipped as a row of units."));
  }
  drop_totals(file, layout, notes);
  return layout;
}

}  // namespace arcut
