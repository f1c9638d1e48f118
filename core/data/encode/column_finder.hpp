// Finds a table's columns by what a user or a model calls them.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "arcut/matrix.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"
#include "data/table_source.hpp"
#include "data/words.hpp"

namespace arcut {

class ColumnFinder {
 public:
  explicit ColumnFinder(const TableSource& source) : source_(source) {}

  // The exact name, or else the one column with the same name_key.
  std::optional<std::size_t> by_name(std::string_view name) {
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

  // The entries of a ColumnChoice: each column once, in the order given. `option_name` is for messages.
  std::vector<std::size_t> choose(const std::vector<std::string>& entries, std::string_view option_name) {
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
                               ? "the columns are " + source_.cite_columns(indices_below(count))
                               : "no header was found (see " + option("header") +
                                     "), so the columns go by number, from 1 to " + std::to_string(count)));
      }
    }
    std::unordered_set<std::size_t> seen;
    std::erase_if(chosen, [&](std::size_t c) { return !seen.insert(c).second; });
    return chosen;
  }

 private:
  std::optional<std::size_t> by_number(std::string_view text) const {
    if (text == "last") return source_.columns.size() - 1;
    const auto number = parse_count(text);
    if (!number || *number == 0 || *number > source_.columns.size()) return std::nullopt;
    return static_cast<std::size_t>(*number - 1);
  }

  bool add_item(std::string_view item, std::vector<std::size_t>& chosen) {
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

  const TableSource& source_;
  std::unordered_map<std::string_view, std::size_t> exact_;
  std::unordered_map<std::string, std::size_t> by_key_;
};

}  // namespace arcut
