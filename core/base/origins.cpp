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

// As FeatureMatrix keeps them.
std::vector<double> listed(const std::map<std::size_t, double>& origins, std::size_t columns) {
  std::vector<double> list(origins.empty() ? 0 : columns);
  for (const auto& [column, origin] : origins) list[column] = origin;
  return list;
}

// Sparse rows with `shift` added to each column. A 0 in a shifted column needs a place in its row.
template <class Value>
FeatureMatrix shifted(const FeatureMatrix& pattern, std::span<const Value> values,
                      std::span<const double> shift) {
  std::vector<std::size_t> moved = indices_below(shift.size());
  std::erase_if(moved, [&](std::size_t column) { return shift[column] == 0; });
  FeatureMatrix result{pattern.rows, pattern.columns, {}, {}, {0}};
  const auto put = [&](std::size_t column, double value) {
    result.indices.push_back(static_cast<std::uint32_t>(column));
    result.values.push_back(static_cast<float>(value + shift[column]));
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

}  // namespace

double origin_for(double least, double most) {
  const double middle = least / 2 + most / 2;
  const bool blurred = least < most ? most - least < kNarrow * std::abs(middle) : std::abs(middle) > 0x1p24;
  return blurred && std::abs(middle) <= std::numeric_limits<float>::max() ? middle : 0;
}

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
  OriginSearch search(indices_below(columns), /*sparse=*/false);
  for (std::size_t r = 0; r < rows; ++r) {
    if (!search.add_row([&](std::size_t c) { return values[r * columns + c]; })) break;
  }
  FeatureMatrix features = FeatureMatrix::dense(rows, columns);
  features.origins = listed(search.origins(), columns);
  std::vector<double> origins = features.origins;
  origins.resize(columns);
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < columns; ++c)
      features.values[r * columns + c] = static_cast<float>(values[r * columns + c] - origins[c]);
  }
  return features;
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

  OriginSearch search(filled, /*sparse=*/true);
  for (std::size_t r = 0; r < pattern.rows; ++r) {
    const std::span indices(pattern.row(r).indices, pattern.row(r).size);
    const auto value_in = [&](std::size_t column) {
      const auto found = std::lower_bound(indices.begin(), indices.end(), column);
      if (found == indices.end() || *found != column) return 0.0;
      return values[pattern.row_starts[r] + (found - indices.begin())];
    };
    if (!search.add_row(value_in)) break;
  }
  std::vector<double> origins = listed(search.origins(), pattern.columns);
  if (origins.empty()) return pattern;
  std::vector<double> shift(origins.size());
  std::transform(origins.begin(), origins.end(), shift.begin(), std::negate<>());
  FeatureMatrix features = shifted(pattern, values, shift);
  features.origins = std::move(origins);
  return features;
}

FeatureMatrix with_origins(FeatureMatrix features, const std::vector<double>& origins) {
  if (features.origins == origins) return features;
  std::vector<double> shift = features.origins;
  shift.resize(features.columns);
  for (std::size_t c = 0; c < origins.size(); ++c) shift[c] -= origins[c];
  if (features.sparse()) {
    features = shifted<float>(features, features.values, shift);
  } else {
    for (std::size_t k = 0; k < features.values.size(); ++k)
      features.values[k] = static_cast<float>(features.values[k] + shift[k % features.columns]);
  }
  features.origins = origins;
  return features;
}

}  // namespace arcut
