#include "arcut/data/links.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "base/wording.hpp"
#include "data/csv/layout.hpp"
#include "data/csv/scanner.hpp"
#include "data/encode/column_finder.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

using Columns = std::vector<std::size_t>;

// Small whole weights are often ids as well, so this many different ids do not make a column an end.
constexpr std::size_t kFewIds = 10;

constexpr double kLargestExact = 1e15;

// pandas writes the id 6 as 6.0, and R writes 100000 as 1e+05. Any other id comes back as it is, and so does
// 6.000, which may be six thousand.
std::string as_integer(std::string_view id) {
  const std::size_t mark = id.find_first_of(".,");
  const bool has_mark = mark != std::string_view::npos;
  const bool has_exponent =
      id.find("e+") != std::string_view::npos || id.find("E+") != std::string_view::npos;
  const bool as_real = has_exponent || (has_mark && id.size() - mark != 4);
  const auto number = as_real ? parse_plain<double>(id, has_mark ? id[mark] : '.') : std::nullopt;
  if (!number || *number != std::floor(*number) || std::abs(*number) > kLargestExact) return std::string(id);
  return std::to_string(static_cast<std::int64_t>(*number));
}

// Finds a table's rows by the ids in one of its columns.
class RowIds {
 public:
  // Throws Error for an id that two rows have.
  RowIds(const TableSource& source, const std::string& column) {
    const std::vector<std::size_t> chosen = ColumnFinder(source).choose({column}, "id");
    if (chosen.size() != 1) source.file.fail(option("id") + " must name one column");
    std::unordered_map<std::string, int> integers;
    int number = -1;
    source.scan([&](const Row& row) {
      const std::string_view id = source.text_at(row, chosen[0]);
      ++number;
      if (!id.empty() && !rows_.emplace(id, number).second)
        source.file.fail(row.start, "an earlier row has the id " + cite(id) + " too");
      if (const std::string integer = as_integer(id); integer != id) integers.emplace(integer, number);
      return true;
    });
    rows_.merge(integers);
  }

  // Ids are text, so 01 is not 1. But 6.0 and 6 are the same id, unless the table has both.
  std::optional<int> row_of(std::string_view id) const {
    auto found = rows_.find(std::string(id));
    if (found == rows_.end()) found = rows_.find(as_integer(id));
    return found == rows_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::unordered_map<std::string, int> rows_;
};

// The usual names for each part of a link.
using Names = std::initializer_list<std::string_view>;
const Names kSource = {"source", "from", "src", "source id", "from id"};
const Names kTarget = {"target", "to", "dst", "target id", "to id"};
const Names kWeight = {"weight", "weights", "edge weight"};

// pandas and R write row numbers in a first column with no name, which a table calls "1". pandas calls it
// "Unnamed: 0" once it has read the file again. Beside just one other column, as in a series of each node's
// parent, the index is an end of the link, unless that column is the source and the target has been lost.
bool starts_with_row_numbers(const TableSource& source) {
  const std::vector<Column>& columns = source.columns;
  if (!source.named || columns.size() < 2 || !is_one_of(columns[0].name, {"1", "Unnamed: 0"})) return false;
  return columns.size() > 2 || is_one_of(name_key(columns[1].name), kSource);
}

// Removes from `columns` the first that has one of these names, and returns it.
std::optional<std::size_t> take_named(const TableSource& source, Columns& columns, Names names) {
  const auto found = std::find_if(columns.begin(), columns.end(), [&](std::size_t c) {
    return is_one_of(name_key(source.columns[c].name), names);
  });
  if (!source.named || found == columns.end()) return std::nullopt;
  const std::size_t column = *found;
  columns.erase(found);
  return column;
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
    source.file.fail("the columns " + source.cite_columns(ends) +
                     " all hold ids; in a header, name a link's two ends \"source\" and \"target\"");
  }
  return ends;
}

struct LinkColumns {
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<std::size_t> weight;
};

// The header's names decide first, then which columns hold ids, and last the columns' order. Throws Error if
// that leaves it open.
LinkColumns find_link_columns(const TableSource& source, const RowIds& ids, Notes& notes) {
  Columns rest;
  for (std::size_t c = starts_with_row_numbers(source) ? 1 : 0; c < source.columns.size(); ++c) {
    if (source.columns[c].kind != ColumnKind::kEmpty) rest.push_back(c);
  }
  std::optional<std::size_t> weight = take_named(source, rest, kWeight);

  Columns unnamed = rest;
  const auto from = take_named(source, unnamed, kSource);
  const auto to = take_named(source, unnamed, kTarget);
  const Columns ends = from && to ? Columns{*from, *to} : ends_by_content(source, ids, rest);
  std::erase_if(rest, [&](std::size_t c) { return c == ends[0] || c == ends[1]; });

  // A lone column after the ends is the weight under any name, unless the header shows it to be a date, an id
  // or a word.
  const bool lone = !weight && rest.size() == 1 && rest[0] > std::max(ends[0], ends[1]);
  if (lone && (!source.named || source.columns[rest[0]].kind == ColumnKind::kNumber)) {
    weight = rest[0];
    if (source.named)
      notes.emplace_back("The links' weights are in column " + source.cite_columns(rest) + ".");
  } else if (!rest.empty()) {
    notes.emplace_back("Not used: " + source.cite_columns(rest) + "." +
                       (weight ? "" : " A column named \"weight\" would weigh the links."));
  }
  return {ends[0], ends[1], weight};
}

// The weight in a dictionary such as {'colour': 'red', 'weight': 2}. Without one, a link weighs 1.
std::string_view weight_in(std::string_view dictionary) {
  constexpr std::string_view kKey = "'weight':";
  const std::size_t key = dictionary.find(kKey);
  if (key == std::string_view::npos) return "1";
  std::string_view value = dictionary.substr(key + kKey.size());
  value = trim(value.substr(0, value.find_first_of(",}")));
  // NumPy's numbers are written as np.float64(2.0).
  if (value.starts_with("np."))
    value = unwrapped(value.substr(std::min(value.find('('), value.size())), "()");
  return value;
}

// networkx ends each line with a Python dictionary, whose commas and spaces would pass for separators.
std::string with_weights_for_dictionaries(std::string_view text) {
  std::string plain;
  Lines lines(text);
  while (const auto line = lines.next()) {
    const std::size_t brace = std::min(line->find("{}"), line->find("{'"));
    if (brace != std::string_view::npos && trim(*line).ends_with('}')) {
      plain.append(line->substr(0, brace)).append(weight_in(line->substr(brace)));
    } else {
      plain.append(*line);
    }
    plain += '\n';
  }
  return plain;
}

// Ids look like names, so only the table's own ids can tell a header from a link.
bool starts_with_header(const CsvLayout& layout, const RowIds& ids) {
  CsvScanner scanner(layout.data, layout.separator);
  Row first;
  Row second;
  if (!scanner.next(first) || !scanner.next(second)) return false;
  // pandas leaves its index unnamed, and may name the other columns 0 and 1.
  if (first.cells[0].text.empty() && !second.cells[0].text.empty()) return true;
  const auto has = [&](Names names) {
    return std::any_of(first.cells.begin(), first.cells.end(),
                       [&](const Cell& cell) { return is_one_of(name_key(cell.text), names); });
  };
  const auto is_id = [&](const Cell& cell) { return ids.row_of(cell.text).has_value(); };
  return (has(kSource) && has(kTarget)) || std::none_of(first.cells.begin(), first.cells.end(), is_id);
}

Table read_edge_list(std::string text, std::string_view name, const RowIds& ids) {
  text = with_weights_for_dictionaries(TextFile(text, name).text());
  ReadOptions options{.format = TableFormat::kCsv, .header = false};
  Notes repeated_later;
  CsvLayout layout = find_layout(TextFile(text, name), options, repeated_later);
  // Words between spaces would be one column of a table, but a link has two ends.
  if (layout.names.size() == 1) {
    options.separator = ' ';
    layout = find_layout(TextFile(text, name), options, repeated_later);
  }
  options.header = starts_with_header(layout, ids);
  return read_table(std::move(text), name, options);
}

double weight_of(const TableSource& source, const Row& row, std::size_t column, char decimal) {
  const std::string_view text = row.cells[column].text;
  const std::optional<double> weight = parse_formatted(text, decimal);
  if (!weight || !std::isfinite(*weight) || *weight < 0)
    source.file.fail(row.start, "a link's weight must be a number of 0 or more, not " + cite(text));
  return *weight;
}

// igraph's "edgelist" format numbers the nodes from 0, whatever their ids. Beside a table that counts from 1,
// nearly every link would be accepted, and would join the wrong rows. The sign of such a shift is that the
// only unknown id is at one end of the count, while the row at the other end has no link.
bool is_off_by_one(const std::vector<Edge>& links, const std::string& unknown, const RowIds& ids,
                   std::size_t rows) {
  const std::string last = std::to_string(rows);
  if (unknown != "0" && unknown != last) return false;
  const std::optional<int> other_end = ids.row_of(unknown == "0" ? last : "0");
  return other_end && std::none_of(links.begin(), links.end(), [&](const Edge& link) {
           return link.a == *other_end || link.b == *other_end;
         });
}

}  // namespace

std::vector<Edge> read_links(std::string text, std::string_view name, const Table& table,
                             const std::string& id, Notes& notes) {
  const RowIds ids(table.source(), id);
  const Table file = read_edge_list(std::move(text), name, ids);
  const TableSource& source = file.source();
  Notes of_file = file.notes();
  const LinkColumns columns = find_link_columns(source, ids, of_file);
  for (const Note& note : of_file) notes.emplace_back(file.name() + ": " + note, note.warning);
  const char decimal =
      columns.weight ? source.decimal_mark(table.source().options.decimal).value_or('.') : '.';

  std::vector<Edge> links;
  std::set<std::string> unknown;
  source.scan([&](const Row& row) {
    const std::optional<int> from = ids.row_of(row.cells[columns.from].text);
    const std::optional<int> to = ids.row_of(row.cells[columns.to].text);
    if (from && to) {
      links.push_back({*from, *to, columns.weight ? weight_of(source, row, *columns.weight, decimal) : 1});
    } else {
      unknown.emplace(row.cells[from ? columns.to : columns.from].text);
    }
    return true;
  });
  const std::string column = "column " + cite(id) + " of " + table.name();
  if (links.empty()) source.file.fail("no link joins two ids that are in " + column);
  if (unknown.empty()) return links;
  if (unknown.size() == 1 && is_off_by_one(links, *unknown.begin(), ids, table.rows())) {
    source.file.fail("the id " + cite(*unknown.begin()) + " is not in " + column +
                     ", and one file seems to count from 0 and the other from 1; give both the same ids, or "
                     "remove the links of that id");
  }
  notes.push_back(warning("Left out " + counted(source.rows - links.size(), "link") +
                          " with an id that is not in " + column + ": " +
                          cite_some({unknown.begin(), unknown.end()}) + "."));
  return links;
}

}  // namespace arcut
