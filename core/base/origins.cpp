#include "arcut/origins.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace arcut {
namespace {

constexpr std::size_t kFirstCheck = 32;  // rows; the checks then come at each power of 2
constexpr std::size_t kFewValues = 8;

// Floats have 24 bits, so a range of 2^-14 of the values' size holds about a thousand of them.
constexpr double kNarrow = 0x1p-14;

void keep_distinct(std::vector<double>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// The origin for a column whose values lie in this range: 0, unless floats are too coarse for it.
double origin_for(double least, double most) {
  const double middle = least / 2 + most / 2;
  const bool blurred = least < most ? most - least < kNarrow * std::abs(middle) : std::abs(middle) > 0x1p24;
  return blurred && std::abs(middle) <= std::numeric_limits<float>::max() ? middle : 0;
}

// For the whole range of the rising values if that is narrow, or else for their middle half.
double origin_of(std::span<const double> distinct) {
  if (distinct.empty()) return 0;
  if (const double origin = origin_for(distinct.front(), distinct.back()); origin != 0) return origin;
  const std::size_t quarter = distinct.size() / 4;
  return origin_for(distinct[quarter], distinct[distinct.size() - 1 - quarter]);
}

// One value says nothing of a column's spread, and nor do a few large ones, which may be codes.
bool is_ordinary(std::span<const double> distinct) {
  if (distinct.size() < 2) return false;
  const bool large = std::max(-distinct.front(), distinct.back()) > 1 / kNarrow;
  return (!large || distinct.size() >= kFewValues) && origin_of(distinct) == 0;
}

// Rows in the layout of `pattern`, with `origins` taken off their columns. In sparse rows, a 0 in such a
// column needs a place.
template <class Value>
FeatureMatrix counted_from(std::vector<double> origins, const FeatureMatrix& pattern,
                           std::span<const Value> values) {
  origins.resize(pattern.columns);
  if (!pattern.sparse()) {
    FeatureMatrix result = FeatureMatrix::dense(pattern.rows, pattern.columns);
    for (std::size_t k = 0; k < result.values.size();) {
      for (const double origin : origins) {
        result.values[k] = static_cast<float>(values[k] - origin);
        ++k;
      }
    }
    return result;
  }
  std::vector<std::size_t> moved = indices_below(origins.size());
  std::erase_if(moved, [&](std::size_t column) { return origins[column] == 0; });
  FeatureMatrix result{pattern.rows, pattern.columns, {}, {}, {0}};
  const auto put = [&](std::size_t column, double value) {
    result.indices.push_back(static_cast<std::uint32_t>(column));
    result.values.push_back(static_cast<float>(value - origins[column]));
  };
  for (std::size_t r = 0; r < pattern.rows; ++r) {
    auto next = moved.begin();
    for (std::size_t k = pattern.row_starts[r]; k < pattern.row_starts[r + 1]; ++k) {
      const std::size_t column = pattern.indices[k];
      for (; next != moved.end() && *next <= column; ++next) {
        if (*next < column) put(*next, 0);
      }
      put(column, values[k]);
    }
    for (; next != moved.end(); ++next) put(*next, 0);
    result.row_starts.push_back(result.values.size());
  }
  return result;
}

// `pattern` lacks only its values. `chosen` are the columns that may get an origin.
FeatureMatrix with_found_origins(FeatureMatrix pattern, std::span<const double> values,
                                 std::span<const std::size_t> chosen) {
  OriginSearch search(chosen, pattern.sparse());
  for (std::size_t r = 0; r < pattern.rows; ++r) {
    const auto value_in = [&](std::size_t column) {
      if (!pattern.sparse()) return values[r * pattern.columns + column];
      const std::span indices(pattern.row(r).indices, pattern.row(r).size);
      const auto found = std::lower_bound(indices.begin(), indices.end(), column);
      return found != indices.end() && *found == column
                 ? values[pattern.row_starts[r] + (found - indices.begin())]
                 : 0.0;
    };
    if (!search.add_row(value_in)) break;
  }
  std::vector<double> origins;
  for (const auto& [column, origin] : search.origins()) {
    origins.resize(pattern.columns);
    origins[column] = origin;
  }
  if (pattern.sparse() && origins.empty()) return pattern;
  FeatureMatrix features = counted_from(origins, pattern, values);
  features.origins = std::move(origins);
  return features;
}

}  // namespace

OriginSearch::OriginSearch(std::span<const std::size_t> columns, bool sparse) : sparse_(sparse) {
  for (const std::size_t column : columns) candidates_.push_back({column});
}

bool OriginSearch::add_row(const std::function<double(std::size_t)>& value_in) {
  for (auto& [column, zeros, values] : candidates_) {
    const double value = value_in(column);
    if (value == 0) ++zeros;
    if (std::isfinite(value) && (values.empty() || values.back() != value)) values.push_back(value);
  }
  ++rows_;
  if (rows_ >= kFirstCheck && std::has_single_bit(rows_)) {
    for (Candidate& candidate : candidates_) keep_distinct(candidate.values);
    std::erase_if(candidates_, [](const Candidate& candidate) { return is_ordinary(candidate.values); });
  }
  return !candidates_.empty();
}

std::map<std::size_t, double> OriginSearch::origins() {
  std::map<std::size_t, double> found;
  for (auto& [column, zeros, values] : candidates_) {
    keep_distinct(values);
    const double origin = sparse_ && 2 * zeros > rows_ ? 0 : origin_of(values);
    if (origin != 0) found.emplace(column, origin);
  }
  return found;
}

FeatureMatrix to_features(std::span<const double> values, std::size_t rows, std::size_t columns) {
  return with_found_origins({rows, columns}, values, indices_below(columns));
}

FeatureMatrix to_features(const Matrix<double>& rows) {
  return to_features(rows.values, rows.rows, rows.columns);
}

FeatureMatrix to_features(FeatureMatrix pattern, std::span<const double> values) {
  pattern.values.assign(values.begin(), values.end());
  pattern.validate();
  std::vector<std::size_t> stored(pattern.columns);
  for (const std::uint32_t column : pattern.indices) ++stored[column];
  std::vector<std::size_t> filled = indices_below(pattern.columns);
  std::erase_if(filled, [&](std::size_t column) { return 2 * stored[column] < pattern.rows; });
  return with_found_origins(std::move(pattern), values, filled);
}

FeatureMatrix with_origins(FeatureMatrix features, const std::vector<double>& origins) {
  if (features.origins == origins) return features;
  std::vector<double> change = origins;
  change.resize(features.columns);
  for (std::size_t c = 0; c < features.origins.size(); ++c) change[c] -= features.origins[c];
  features = counted_from<float>(change, features, features.values);
  features.origins = origins;
  return features;
}

}  // namespace arcut
