#include "arcut/data/links.hpp"

#include <cmath>
#include <unordered_map>

#include "base/wording.hpp"
#include "data/encode/column_finder.hpp"
#include "data/numbers.hpp"

namespace arcut {
namespace {

using RowOfId = std::unordered_map<std::string, int>;

std::string_view cell_at(const Row& row, std::size_t column) {
  for (const Cell& cell : row.cells) {
    if (cell.column == column) return cell.text;
  }
  return {};
}

RowOfId rows_by_id(const TableSource& source, const std::string& id) {
  const std::vector<std::size_t> chosen = ColumnFinder(source).choose({id}, "id");
  if (chosen.size() != 1) source.file.fail(option("id") + " must name one column");
  RowOfId rows;
  int number = 0;
  source.scan([&](const Row& row) {
    const std::string_view text = cell_at(row, chosen[0]);
    if (!text.empty() && !rows.emplace(text, number).second)
      source.file.fail(row.start, "an earlier row has the id " + cite(text) + " too");
    ++number;
    return true;
  });
  return rows;
}

std::vector<std::size_t> used_columns(const TableSource& source) {
  std::vector<std::size_t> used;
  for (std::size_t c = 0; c < source.columns.size(); ++c) {
    if (source.columns[c].kind != ColumnKind::kEmpty) used.push_back(c);
  }
  return used;
}

double weight_of(const TableSource& source, const Row& row, std::size_t column, char decimal) {
  const std::string_view text = cell_at(row, column);
  const std::optional<double> weight = parse_formatted(text, decimal);
  if (!weight || !std::isfinite(*weight) || *weight < 0)
    source.file.fail(row.start, "a link's weight must be a number of 0 or more, not " + cite(text));
  return *weight;
}

}  // namespace

std::vector<Edge> read_links(std::string text, std::string_view name, const Table& table,
                             const std::string& id, Notes& notes) {
  const RowOfId rows = rows_by_id(table.source(), id);
  // Ids look like names, so only the table's own can tell a header from a link.
  const Table file = read_table(std::move(text), name, {.format = TableFormat::kCsv, .header = false});
  const TableSource& source = file.source();
  const std::vector<std::size_t> used = used_columns(source);
  const std::size_t width = used.size();
  if (width != 2 && width != 3)
    source.file.fail("a link is two ids and perhaps a weight, but the rows have " + counted(width, "column"));
  const char decimal = width == 3 ? source.decimal_mark(std::nullopt).value_or('.') : '.';
  for (const Note& note : file.notes()) notes.emplace_back(file.name() + ": " + note, note.warning);

  std::vector<Edge> links;
  std::vector<std::string> unknown;  // one for each link that is left out
  bool first = true;
  source.scan([&](const Row& row) {
    const auto from = rows.find(std::string(cell_at(row, used[0])));
    const auto to = rows.find(std::string(cell_at(row, used[1])));
    const bool header = first && from == rows.end() && to == rows.end();
    first = false;
    if (header) return true;
    if (from == rows.end() || to == rows.end()) {
      unknown.emplace_back(cell_at(row, used[from == rows.end() ? 0 : 1]));
    } else {
      links.push_back({from->second, to->second, width == 3 ? weight_of(source, row, used[2], decimal) : 1});
    }
    return true;
  });
  const std::string column = "column " + cite(id) + " of " + table.name();
  if (links.empty()) source.file.fail("no link joins two ids that are in " + column);
  if (!unknown.empty()) {
    notes.push_back(warning("Left out " + counted(unknown.size(), "link") + " with an id that is not in " +
                            column + ": " + cite_some(unknown) + "."));
  }
  return links;
}

}  // namespace arcut
