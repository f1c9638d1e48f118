#include "data/link_columns.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/wording.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

using Columns = std::vector<std::size_t>;

// Small whole weights are often ids as well, so this many different ids do not make a column an end.
constexpr std::size_t kFewIds = 10;

bool names_a_weight(std::string_view name) {
  return is_one_of(name_key(name), {"weight", "weights", "edge weight"});
}

// pandas and R write row numbers in a first column with no name, which a table calls "1". pandas calls it
// "Unnamed: 0" once it has read the file again. Beside just one other column, as in a series of each node's
// parent, the index is an end of the link, unless that column is the source and the target has been lost.
bool starts_with_row_numbers(const TableSource& source) {
  const std::vector<Column>& columns = source.columns;
  if (!source.named || columns.size() < 2 || !is_one_of(columns[0].name, {"1", "Unnamed: 0"})) return false;
  return columns.size() > 2 || names_a_source(columns[1].name);
}

// Removes from `columns` the first whose name passes the test, and returns it.
std::optional<std::size_t> take_named(const TableSource& source, Columns& columns,
                                      bool (*test)(std::string_view)) {
  const auto found = std::find_if(columns.begin(), columns.end(),
                                  [&](std::size_t c) { return test(source.columns[c].name); });
  if (!source.named || found == columns.end()) return std::nullopt;
  const std::size_t column = *found;
  columns.erase(found);
  return column;
}

std::string names_of_columns(const TableSource& source, const Columns& columns) {
  std::vector<std::string> names;
  for (const std::size_t c : columns) names.push_back(source.columns[c].name);
  return cite_some(names);
}

// The two columns that hold ids. Of three it is the first two, unless the third has too many different ids to
// be a weight.
Columns ends_by_content(const TableSource& source, const RowIds& ids, const Columns& columns) {
  if (columns.size() < 2)
    source.file.fail("a link needs two ids, but the rows have " + counted(columns.size(), "column") +
                     " for them");
  if (columns.size() == 2) return columns;
  std::vector<std::unordered_set<int>> rows(source.columns.size());
  source.scan([&](const Row& row) {
    for (const std::size_t c : columns) {
      if (const auto found = ids.row_of(row.cells[c].text)) rows[c].insert(*found);
    }
    return true;
  });
  Columns ends = columns;
  std::erase_if(ends, [&](std::size_t c) { return rows[c].empty(); });
  // No link will be found in any two columns, and the caller says so.
  if (ends.size() < 2) return {columns[0], columns[1]};
  if (ends.size() == 3 && rows[ends[2]].size() <= std::max(kFewIds, rows[ends[1]].size() / 2))
    ends.pop_back();
  if (ends.size() > 2) {
    source.file.fail("the columns " + names_of_columns(source, ends) +
                     " all hold ids; in a header, name a link's two ends \"source\" and \"target\"");
  }
  return ends;
}

}  // namespace

bool names_a_source(std::string_view name) {
  return is_one_of(name_key(name), {"source", "from", "src", "source id", "from id"});
}

bool names_a_target(std::string_view name) {
  return is_one_of(name_key(name), {"target", "to", "dst", "target id", "to id"});
}

LinkColumns find_link_columns(const TableSource& source, const RowIds& ids, Notes& notes) {
  Columns rest;
  for (std::size_t c = starts_with_row_numbers(source) ? 1 : 0; c < source.columns.size(); ++c) {
    if (source.columns[c].kind != ColumnKind::kEmpty) rest.push_back(c);
  }
  std::optional<std::size_t> weight = take_named(source, rest, names_a_weight);

  Columns unnamed = rest;
  const auto from = take_named(source, unnamed, names_a_source);
  const auto to = take_named(source, unnamed, names_a_target);
  const Columns ends = from && to ? Columns{*from, *to} : ends_by_content(source, ids, rest);
  std::erase_if(rest, [&](std::size_t c) { return c == ends[0] || c == ends[1]; });

  // A lone column after the ends is the weight under any name, unless the header shows it to be a date, an id
  // or a word.
  const bool lone = !weight && rest.size() == 1 && rest[0] > std::max(ends[0], ends[1]);
  if (lone && (!source.named || source.columns[rest[0]].kind == ColumnKind::kNumber)) {
    weight = rest[0];
    if (source.named)
      notes.emplace_back("The links' weights are in column " + names_of_columns(source, rest) + ".");
  } else if (!rest.empty()) {
    notes.emplace_back("Not used: " + names_of_columns(source, rest) + "." +
                       (weight ? "" : " A column named \"weight\" would weigh the links."));
  }
  return {ends[0], ends[1], weight};
}

}  // namespace arcut
