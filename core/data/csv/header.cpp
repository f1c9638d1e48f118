#include "data/csv/header.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <string_view>

#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr std::size_t kManyRows = 10;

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

bool holds_units(const Votes& votes) {
  return votes.figures + votes.repeated_words == 0 && votes.words_over_figures >= 2;
}

}  // namespace

std::size_t SampleRow::extent() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

TableTop find_top(const std::vector<SampleRow>& sample, std::size_t width, const ReadOptions& options) {
  const Sample judged(sample, width, options.missing);
  TableTop top{.extent = judged.extent()};
  if (options.skip) {
    top.header = options.header ? *options.header : judged.votes(0).for_names();
  } else if (const auto names = options.header.value_or(true) ? find_names(sample, judged) : std::nullopt) {
    top.row = *names;
    top.header = true;
  } else {
    while (top.row + 1 < sample.size() && judged.is_title(top.row)) ++top.row;
    // A row of names with too few cells is still the header; the rows below it will be reported.
    const Votes votes = judged.votes(top.row);
    top.header = options.header.value_or(votes.words_over_figures > 0 && votes.for_names());
  }
  top.units = top.header && top.row + 2 < sample.size() && holds_units(judged.votes(top.row + 1));
  return top;
}

}  // namespace arcut
