#include "data/row_ids.hpp"

#include <cmath>

#include "base/wording.hpp"
#include "data/encode/column_finder.hpp"
#include "data/numbers.hpp"

namespace arcut {
namespace {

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

}  // namespace

RowIds::RowIds(const TableSource& source, const std::string& column) {
  const std::vector<std::size_t> chosen = ColumnFinder(source).choose({column}, "id");
  if (chosen.size() != 1) source.file.fail(option("id") + " must name one column");
  std::unordered_map<std::string, int> integers;
  int number = 0;
  source.scan([&](const Row& row) {
    for (const auto& [id, place] : row.cells) {
      if (place != chosen[0] || id.empty()) continue;
      if (!rows_.emplace(id, number).second)
        source.file.fail(row.start, "an earlier row has the id " + cite(id) + " too");
      if (const std::string integer = as_integer(id); integer != id) integers.emplace(integer, number);
    }
    ++number;
    return true;
  });
  rows_.merge(integers);
}

std::optional<int> RowIds::row_of(std::string_view id) const {
  auto found = rows_.find(std::string(id));
  if (found == rows_.end()) found = rows_.find(as_integer(id));
  return found == rows_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace arcut
