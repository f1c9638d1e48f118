#include "arcut/data/table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "arcut/limits.hpp"
#include "arcut/origins.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"
#include "data/table_source.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr std::size_t kSampleSize = 32;

// Whole numbers that fill half of their range almost never miss each other this often by chance.
constexpr std::size_t kFewestCounted = 20;

// Whether the values are whole, all different, and close enough together to number `rows` rows. Sorts them.
bool may_count(std::vector<double>& values, std::size_t rows) {
  const auto is_whole = [](double value) { return value == std::floor(value); };
  if (values.size() < kFewestCounted || !std::all_of(values.begin(), values.end(), is_whole)) return false;
  std::sort(values.begin(), values.end());
  return values.back() - values.front() < 2 * static_cast<double>(rows) &&
         std::adjacent_find(values.begin(), values.end()) == values.end();
}

std::optional<Quantity> number_at(const TableSource& source, const Row& row, std::size_t column) {
  const std::string_view text = source.text_at(row, column);
  return source.is_missing(text, column) ? std::nullopt : parse_quantity(text, source.decimal);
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

std::shared_ptr<const TableSource> read_source(OwnedText text, const ReadOptions& options) {
  const std::string_view content = text.file.text();
  if (content.find_first_not_of(" \t\r\n") == std::string_view::npos) text.file.fail("the file is empty");
  if (options.format ? options.format == TableFormat::kArff : looks_like_arff(content))
    return read_arff(std::move(text), options);
  if (options.format ? options.format == TableFormat::kLibsvm : looks_like_libsvm(content))
    return read_libsvm(std::move(text), options);
  return read_csv(std::move(text), options);
}

}  // namespace

const std::string& Table::name() const {
  return source_->file.name();
}

TableFormat Table::format() const {
  return source_->format;
}

std::size_t Table::rows() const {
  return source_->rows;
}

const std::vector<Column>& Table::columns() const {
  return source_->columns;
}

const Notes& Table::notes() const {
  return source_->notes;
}

std::vector<std::vector<std::string>> Table::preview(std::size_t max_rows, std::size_t max_columns) const {
  std::vector<std::vector<std::string>> shown;
  source_->scan([&](const Row& row) {
    if (shown.size() == max_rows) return false;
    std::vector<std::string>& cells = shown.emplace_back(std::min(max_columns, columns().size()));
    for (std::size_t c = 0; c < cells.size(); ++c) cells[c] = source_->text_at(row, c);
    return true;
  });
  return shown;
}

Table read_table(std::string text, std::string_view name, const ReadOptions& options) {
  auto source = read_source(OwnedText(std::move(text), name), options);
  if (source->rows == 0)
    source->file.fail(source->named ? "there are no rows of data below the header"
                                    : "there are no rows of data");
  return Table(std::move(source));
}

bool TableSource::is_missing(std::string_view cell, std::size_t /*column*/) const {
  return is_one_of(cell, {"?", "NaN", "nan"}) || is_missing_word(cell, options.missing, decimal);
}

std::string_view TableSource::text_at(const Row& row, std::size_t column) const {
  if (row.cells.size() == columns.size()) return row.cells[column].text;
  const auto cell = std::partition_point(row.cells.begin(), row.cells.end(),
                                         [&](const Cell& other) { return other.column < column; });
  return cell != row.cells.end() && cell->column == column ? cell->text : omitted(column);
}

std::string_view TableSource::omitted(std::size_t column) const {
  if (columns[column].kind == ColumnKind::kNumber) return "0";
  if (declares(column)) return values.at(column).values().front();
  return columns[column].kind == ColumnKind::kId ? "0" : "";
}

std::vector<Vocabulary> TableSource::count_values(std::span<const std::size_t> chosen,
                                                  std::size_t most) const {
  std::vector<Vocabulary> found(chosen.size(), Vocabulary(decimal));
  std::vector<std::size_t> open;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    const auto known = values.find(chosen[k]);
    if (known == values.end()) open.push_back(k);
    for (std::size_t v = 0; known != values.end() && v < known->second.size(); ++v) {
      const std::string& value = known->second.values()[v];
      if (!is_missing_word(value, options.missing, decimal)) found[k].count(value, known->second.counts()[v]);
    }
  }
  scan([&](const Row& row) {
    for (const std::size_t k : open) {
      const std::string_view text = text_at(row, chosen[k]);
      if (!is_missing(text, chosen[k])) found[k].count(text);
    }
    std::erase_if(open, [&](std::size_t k) { return found[k].size() > most; });
    return !open.empty();
  });
  return found;
}

std::string TableSource::cite_columns(std::span<const std::size_t> chosen) const {
  std::vector<std::string> names;
  for (const std::size_t c : chosen) names.push_back(columns[c].name);
  return cite_some(names);
}

void TableSource::fail_at_value(std::size_t column, std::string_view value, const std::string& cause) const {
  scan([&](const Row& row) {
    if (text_at(row, column) == value) file.fail(row.start, cause);
    return true;
  });
  file.fail(cause);
}

void TableSource::count_row(const Row& row) {
  file.check_limit(row.start, ++rows, kMaxRows, "rows");
  stored += row.cells.size();
}

void TableSource::sort_sparse_cells(Row& row) const {
  std::vector<Cell>& cells = row.cells;
  const auto not_rising = [](const Cell& a, const Cell& b) { return a.column >= b.column; };
  if (std::adjacent_find(cells.begin(), cells.end(), not_rising) == cells.end()) return;
  std::sort(cells.begin(), cells.end(), [](const Cell& a, const Cell& b) { return a.column < b.column; });
  if (std::adjacent_find(cells.begin(), cells.end(), not_rising) != cells.end()) {
    file.fail(row.start, "an index comes twice in this row");
  }
}

void TableSource::make_names_distinct() {
  std::unordered_map<std::string, std::size_t> uses;
  uses.reserve(columns.size());
  std::vector<std::string> renamed;
  for (Column& column : columns) {
    std::size_t& count = uses[column.name];
    if (++count == 1) continue;
    const std::string stem = column.name + " (";
    while (uses.contains(stem + std::to_string(count) + ")")) ++count;
    column.name = stem + std::to_string(count) + ")";
    uses.emplace(column.name, 1);
    renamed.push_back(column.name);
  }
  if (!renamed.empty())
    notes.emplace_back("Repeated column names were numbered: " + cite_some(renamed) + ".");
}

// Finds the numeric columns that have a large offset, a percent or currency sign, or a row counter.
void TableSource::survey_numbers() {
  const std::vector<std::size_t> filled = filled_number_columns(*this);
  OriginSearch search(filled, sparse);
  scan([&](const Row& row) {
    return search.add_row([&](std::size_t column) {
      return number_at(*this, row, column).value_or(Quantity{std::nan("")}).value;
    });
  });
  origins = search.origins();

  std::map<std::size_t, std::vector<double>> samples;
  for (const std::size_t column : filled) samples[column];
  std::size_t seen = 0;
  std::size_t next_check = kSampleSize;
  scan([&](const Row& row) {
    const bool check = ++seen == next_check;
    if (check) next_check *= kSampleSize;
    for (auto entry = samples.begin(); entry != samples.end();) {
      auto& [column, sample] = *entry;
      if (const auto number = number_at(*this, row, column)) {
        if (number->unit == "%" || is_currency(number->unit)) units.emplace(column, number->unit);
        sample.push_back(number->value);
      }
      // An ordinary column soon has a gap or repeats a value, so few are read to their end.
      const bool ordinary = sample.size() < seen || (check && !may_count(sample, rows));
      entry = ordinary && sample.size() >= kSampleSize ? samples.erase(entry) : std::next(entry);
    }
    return !samples.empty();
  });
  for (auto& [column, sample] : samples) {
    if (sample.size() == rows && !units.contains(column) && may_count(sample, rows))
      columns[column].kind = ColumnKind::kId;
  }
}

}  // namespace arcut
