#include "data/encode/column_finder.hpp"

#include <algorithm>

#include "arcut/matrix.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {

std::optional<std::size_t> ColumnFinder::by_name(std::string_view name) {
  const std::vector<Column>& columns = source_.columns;
  if (exact_.empty()) {
    exact_.reserve(columns.size());
    for (std::size_t c = 0; c < columns.size(); ++c) exact_.emplace(columns[c].name, c);
  }
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;

  const std::size_t several = columns.size();
  if (by_key_.empty()) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const auto [entry, first] = by_key_.emplace(name_key(columns[c].name), c);
      if (!first) entry->second = several;
    }
  }
  const auto found = by_key_.find(name_key(name));
  if (found == by_key_.end()) return std::nullopt;
  if (found->second == several)
    source_.file.fail("several columns are spelled nearly as " + cite(name) + " is");
  return found->second;
}

std::optional<std::size_t> ColumnFinder::by_number(std::string_view text) const {
  if (text == "last") return source_.columns.size() - 1;
  const auto number = parse_count(text);
  if (!number || *number == 0 || *number > source_.columns.size()) return std::nullopt;
  return static_cast<std::size_t>(*number - 1);
}

bool ColumnFinder::add_item(std::string_view item, std::vector<std::size_t>& chosen) {
  if (const auto named = by_name(item)) {
    chosen.push_back(*named);
    return true;
  }
  const std::size_t dash = item.find('-');
  const auto first = by_number(item.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : by_number(item.substr(dash + 1));
  if (!first || !last || *first > *last) return false;
  for (std::size_t c = *first; c <= *last; ++c) chosen.push_back(c);
  return true;
}

std::vector<std::size_t> ColumnFinder::choose(const std::vector<std::string>& entries,
                                              std::string_view option_name) {
  std::vector<std::size_t> chosen;
  for (std::string_view entry : entries) {
    if (add_item(entry, chosen)) continue;
    while (!entry.empty()) {
      const std::size_t length = std::min(entry.size(), entry.find(','));
      const std::string_view item = trim(entry.substr(0, length));
      entry.remove_prefix(std::min(entry.size(), length + 1));
      if (item.empty() || add_item(item, chosen)) continue;
      const std::size_t count = source_.columns.size();
      source_.file.fail(option(option_name) + " names " + cite(item) + ", but " +
                        (source_.named
                             ? "the columns are " + cite_some(column_names(source_, indices_below(count)))
                             : "no header was found (see " + option("header") +
                                   "), so the columns go by number, from 1 to " + std::to_string(count)));
    }
  }
  std::vector<bool> seen(source_.columns.size());
  std::vector<std::size_t> once;
  for (const std::size_t c : chosen) {
    if (!seen[c]) once.push_back(c);
    seen[c] = true;
  }
  return once;
}

std::vector<std::string> column_names(const TableSource& source, std::span<const std::size_t> columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t c : columns) names.push_back(source.columns[c].name);
  return names;
}

}  // namespace arcut
