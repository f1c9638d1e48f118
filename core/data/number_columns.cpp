// What a table's numeric columns show: a unit, a large offset, or a row counter.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "arcut/origins.hpp"
#include "data/numbers.hpp"
#include "data/table_source.hpp"

namespace arcut {
namespace {

constexpr std::size_t kSampleSize = 32;

// Whole numbers that fill half of their range almost never miss each other this often by chance.
constexpr std::size_t kFewestCounted = 20;

struct Sample {
  std::size_t size = 0;
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();
  std::vector<double> wholes;

  void add(double value) {
    ++size;
    least = std::min(least, value);
    most = std::max(most, value);
    if (value == std::floor(value)) wholes.push_back(value);
  }

  // Whether the values are whole, all different, and close enough together to number `rows` rows.
  bool counts(std::size_t rows) {
    if (wholes.size() < std::max(size, kFewestCounted) || most - least >= 2 * static_cast<double>(rows))
      return false;
    std::sort(wholes.begin(), wholes.end());
    return std::adjacent_find(wholes.begin(), wholes.end()) == wholes.end();
  }
};

// Up to `size` values of each column that has a sample. Sparse columns may never fill theirs.
void gather(TableSource& source, std::map<std::size_t, Sample>& samples, std::size_t size) {
  std::size_t open = samples.size();
  std::size_t rows = 0;
  source.scan([&](const Row& row) {
    for (const Cell& cell : row.cells) {
      const auto sample = samples.find(cell.column);
      if (sample == samples.end() || sample->second.size == size) continue;
      const auto number = parse_quantity(cell.text, source.decimal);
      if (!number || source.is_missing(cell.text, cell.column)) continue;
      if (number->unit == "%" || is_currency(number->unit)) source.units.emplace(cell.column, number->unit);
      sample->second.add(number->value);
      if (sample->second.size == size) --open;
    }
    ++rows;
    return open > 0 && (!source.sparse || rows < size);
  });
}

// Of a sparse file, only those that its first rows store: the others are mostly 0.
std::vector<std::size_t> filled_number_columns(const TableSource& source) {
  std::set<std::size_t> filled;
  std::size_t rows = 0;
  source.scan([&](const Row& row) {
    for (const Cell& cell : row.cells) {
      if (source.columns[cell.column].kind == ColumnKind::kNumber) filled.insert(cell.column);
    }
    return source.sparse && ++rows < kSampleSize;
  });
  return {filled.begin(), filled.end()};
}

std::map<std::size_t, double> find_origins(const TableSource& source) {
  OriginSearch search(filled_number_columns(source), source.sparse);
  source.scan([&](const Row& row) {
    return search.add_row([&](std::size_t column) {
      const auto cell = std::partition_point(row.cells.begin(), row.cells.end(),
                                             [&](const Cell& other) { return other.column < column; });
      if (cell == row.cells.end() || cell->column != column) return 0.0;
      const auto number = parse_quantity(cell->text, source.decimal);
      if (!number || source.is_missing(cell->text, column)) return std::numeric_limits<double>::quiet_NaN();
      return number->value;
    });
  });
  return search.origins();
}

}  // namespace

void TableSource::survey_numbers() {
  std::map<std::size_t, Sample> samples;
  scan([&](const Row& first) {
    for (const Cell& cell : first.cells) {
      if (columns[cell.column].kind == ColumnKind::kNumber) samples[cell.column];
    }
    return false;
  });
  gather(*this, samples, kSampleSize);
  for (const auto& found : find_origins(*this)) origins.insert(found);

  std::map<std::size_t, Sample> counters;
  for (auto& [column, sample] : samples) {
    if (!units.contains(column) && sample.counts(rows)) counters[column];
  }
  // An ordinary column soon repeats a value, so few are read to their end.
  for (std::size_t size = kSampleSize; !counters.empty();) {
    size = std::min(size * kSampleSize, rows);
    gather(*this, counters, size);
    std::map<std::size_t, Sample> left;
    for (auto& [column, sample] : counters) {
      if (sample.size < size || !sample.counts(rows)) continue;
      if (size < rows) left[column];
      if (size == rows) columns[column].kind = ColumnKind::kId;
    }
    counters = std::move(left);
  }
}

}  // namespace arcut
