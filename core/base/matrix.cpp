#include "arcut/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "arcut/error.hpp"

namespace arcut {

void validate_labels(const LabelMatrix& labels, std::size_t rows, std::size_t columns) {
  if (!labels.has_shape(rows, columns)) {
    throw Error("the labels must have " + std::to_string(rows) + " rows of " + std::to_string(columns) +
                " columns");
  }
  const auto is_foreign = [](Label label) { return label < kUnknown || label > 1; };
  if (std::count_if(labels.values.begin(), labels.values.end(), is_foreign) > 0) {
    throw Error("a label must be 0, 1, or -1 for unknown");
  }
}

void require_some_zero(std::span<const Label> labels) {
  const auto has = [&](Label label) {
    return std::find(labels.begin(), labels.end(), label) != labels.end();
  };
  if (!has(0) && has(1) && has(kUnknown)) throw Error("no label is 0, and -1 means unknown; write 0 for no");
}

FeatureMatrix FeatureMatrix::select(std::span<const std::size_t> chosen_rows) const {
  FeatureMatrix chosen{chosen_rows.size(), columns};
  chosen.origins = origins;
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

FeatureMatrix with_layout(FeatureMatrix features, bool sparse) {
  if (features.sparse() == sparse) return features;
  FeatureMatrix other = sparse ? FeatureMatrix{features.rows, features.columns, {}, {}, {0}}
                               : FeatureMatrix::dense(features.rows, features.columns);
  for (std::size_t r = 0; r < features.rows; ++r) {
    const FeatureRow x = features.row(r);
    for (std::size_t k = 0; k < x.size; ++k) {
      if (!sparse) {
        other.values[r * other.columns + x.indices[k]] = x.values[k];
      } else if (x.values[k] != 0) {
        other.values.push_back(x.values[k]);
        other.indices.push_back(static_cast<std::uint32_t>(k));
      }
    }
    if (sparse) other.row_starts.push_back(other.values.size());
  }
  other.origins = std::move(features.origins);
  return other;
}

void FeatureMatrix::append(FeatureMatrix more) {
  more = with_layout(with_origins(std::move(more), origins), sparse());
  for (std::size_t r = 1; r < more.row_starts.size(); ++r)
    row_starts.push_back(values.size() + more.row_starts[r]);
  values.insert(values.end(), more.values.begin(), more.values.end());
  indices.insert(indices.end(), more.indices.begin(), more.indices.end());
  rows += more.rows;
}

void FeatureMatrix::validate(std::size_t first_row, std::size_t end_row) const {
  if (first_row > end_row || end_row > rows) throw Error("there is no row " + std::to_string(first_row));
  const bool fits =
      sparse()
          ? row_starts.size() == rows + 1 && row_starts.front() == 0 && row_starts.back() == values.size() &&
                indices.size() == values.size() && row_starts[end_row] <= values.size() &&
                std::is_sorted(&row_starts[first_row], &row_starts[end_row] + 1)
          : static_cast<double>(rows) * static_cast<double>(columns) == static_cast<double>(values.size());
  if (!fits || (!origins.empty() && origins.size() != columns)) {
    throw Error("the feature values do not fit " + std::to_string(rows) + " rows of " +
                std::to_string(columns) + " columns");
  }
  for (std::size_t r = first_row; r < end_row; ++r) {
    const FeatureRow x = row(r);
    if (std::count_if(x.values, x.values + x.size, [](float value) { return std::isinf(value); }) > 0) {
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
