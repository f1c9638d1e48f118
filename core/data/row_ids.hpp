// Finds a table's rows by the ids in one of its columns.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "data/table_source.hpp"

namespace arcut {

class RowIds {
 public:
  // Throws Error for an id that two rows have.
  RowIds(const TableSource& source, const std::string& column);

  // Ids are text, so 01 is not 1. But 6.0 and 6 are the same id, unless the table has both.
  std::optional<int> row_of(std::string_view id) const;

 private:
  std::unordered_map<std::string, int> rows_;
};

}  // namespace arcut
