// Finds a table's columns by what a user or a model calls them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "data/table_source.hpp"

namespace arcut {

class ColumnFinder {
 public:
  explicit ColumnFinder(const TableSource& source) : source_(source) {}

  // The exact name, or else the one column with the same name_key.
  std::optional<std::size_t> by_name(std::string_view name);

  // The entries of a ColumnChoice: each column once, in the order given. `option_name` is for messages.
  std::vector<std::size_t> choose(const std::vector<std::string>& entries, std::string_view option_name);

 private:
  std::optional<std::size_t> by_number(std::string_view text) const;
  bool add_item(std::string_view item, std::vector<std::size_t>& chosen);

  const TableSource& source_;
  std::unordered_map<std::string_view, std::size_t> exact_;
  std::unordered_map<std::string, std::size_t> by_key_;
};

std::vector<std::string> column_names(const TableSource& source, std::span<const std::size_t> columns);

}  // namespace arcut
