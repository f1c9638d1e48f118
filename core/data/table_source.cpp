#include "data/table_source.hpp"

#include <algorithm>
#include <limits>

#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/words.hpp"

namespace arcut {

bool TableSource::is_missing(std::string_view cell, std::size_t /*column*/) const {
  return is_one_of(cell, {"?", "NaN", "nan"}) || is_missing_word(cell, options.missing, decimal);
}

std::string_view TableSource::omitted(std::size_t column) const {
  if (columns[column].kind == ColumnKind::kNumber) return "0";
  const auto declared = values.find(column);
  if (format != TableFormat::kArff || declared == values.end()) return "";
  return declared->second.values().front();
}

std::vector<Vocabulary> TableSource::count_values(std::span<const std::size_t> chosen,
                                                  std::size_t most) const {
  constexpr std::size_t kSkip = std::numeric_limits<std::size_t>::max();
  std::vector<Vocabulary> found(chosen.size(), Vocabulary(decimal));
  std::vector<std::size_t> slot(columns.size(), kSkip);
  std::size_t open = 0;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    if (const auto known = values.find(chosen[k]); known != values.end()) {
      const Vocabulary& all = known->second;
      for (std::size_t v = 0; v < all.size(); ++v) {
        const std::string& value = all.values()[v];
        if (!is_missing_word(value, options.missing, decimal)) found[k].count(value, all.counts()[v]);
      }
    } else {
      slot[chosen[k]] = k;
      ++open;
    }
  }
  if (open == 0) return found;

  std::vector<std::size_t> written(chosen.size());
  scan([&](const Row& row) {
    for (const Cell& cell : row.cells) {
      const std::size_t k = slot[cell.column];
      if (k == kSkip) continue;
      ++written[k];
      if (!is_missing(cell.text, cell.column)) found[k].count(cell.text);
      if (found[k].size() <= most) continue;
      slot[cell.column] = kSkip;
      --open;
    }
    return open > 0;
  });
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    const bool omits = slot[chosen[k]] != kSkip && written[k] < rows;
    if (omits) found[k].count(omitted(chosen[k]), rows - written[k]);
  }
  return found;
}

void TableSource::fail_at_value(std::size_t column, std::string_view value, const std::string& cause) const {
  scan([&](const Row& row) {
    for (const Cell& cell : row.cells) {
      if (cell.column == column && cell.text == value) file.fail(row.start, cause);
    }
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

}  // namespace arcut
