#include "arcut/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "arcut/error.hpp"

namespace arcut {

FeatureMatrix FeatureMatrix::select(std::span<const std::size_t> chosen_rows) const {
  FeatureMatrix chosen{chosen_rows.size(), columns};
  std::size_t stored = 0;
  for (const std::size_t r : chosen_rows) stored += row(r).size;
  chosen.values.reserve(stored);
  if (sparse()) {
    chosen.indices.reserve(stored);
    chosen.row_starts.push_back(0);
  }
  for (const std::size_t r : chosen_rows) {
    const FeatureRow source = row(r);
    chosen.values.insert(chosen.values.end(), source.values, source.values + source.size);
    if (!sparse()) continue;
    chosen.indices.insert(chosen.indices.end(), source.indices, source.indices + source.size);
    chosen.row_starts.push_back(chosen.values.size());
  }
  return chosen;
}

void FeatureMatrix::validate() const {
  const bool fits = sparse() ? row_starts.size() == rows + 1 && row_starts.front() == 0 &&
                                   row_starts.back() == values.size() && indices.size() == values.size() &&
                                   std::is_sorted(row_starts.begin(), row_starts.end())
                             : static_cast<double>(rows) * static_cast<double>(columns) ==
                                   static_cast<double>(values.size());
  if (!fits) {
    throw Error("the feature values do not fit " + std::to_string(rows) + " rows of " +
                std::to_string(columns) + " columns");
  }
  for (std::size_t r = 0; r < rows; ++r) {
    const FeatureRow x = row(r);
    if (std::any_of(x.values, x.values + x.size, [](float value) { return std::isinf(value); })) {
      throw Error("row " + std::to_string(r) + " has an infinite feature");
    }
    if (!sparse() || x.size == 0) continue;
    const std::uint32_t* end = x.indices + x.size;
    if (std::adjacent_find(x.indices, end, std::greater_equal<>()) != end || end[-1] >= columns) {
      throw Error("the column indices of row " + std::to_string(r) + " must rise and stay below " +
                  std::to_string(columns));
    }
  }
}

}  // namespace arcut
