// Finds which columns of a links file hold a link's two ends and its weight.
#pragma once

#include <optional>

#include "data/row_ids.hpp"

namespace arcut {

struct LinkColumns {
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<std::size_t> weight;
};

// Whether a header's cell is a usual name for that end of a link.
bool names_a_source(std::string_view name);
bool names_a_target(std::string_view name);

// The header's names decide first, then which columns hold ids, and last the columns' order. Throws Error if
// that leaves it open.
LinkColumns find_link_columns(const TableSource& source, const RowIds& ids, Notes& notes);

}  // namespace arcut
