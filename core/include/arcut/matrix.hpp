#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "arcut/fields.hpp"
#include "arcut/label.hpp"

namespace arcut {

// The numbers from 0 to count − 1.
inline std::vector<std::size_t> indices_below(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  return indices;
}

// A row-major matrix. Its storage is a plain vector, so a caller's SIMD flags cannot change how it is
// allocated. eigen.hpp converts from and to Eigen.
template <class T>
struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<T> values;

  Matrix() = default;
  // A matrix with `fill` in every cell.
  Matrix(std::size_t row_count, std::size_t column_count, T fill = T{})
      : rows(row_count), columns(column_count), values(row_count * column_count, fill) {}

  T& operator()(std::size_t r, std::size_t c) { return values[r * columns + c]; }
  const T& operator()(std::size_t r, std::size_t c) const { return values[r * columns + c]; }
  // A view of one row. The index is not checked.
  std::span<T> row(std::size_t r) { return {values.data() + r * columns, columns}; }
  // The same, for reading.
  std::span<const T> row(std::size_t r) const { return {values.data() + r * columns, columns}; }
  bool operator==(const Matrix&) const = default;

  // Whether it has this shape, and as many values as the shape needs.
  bool has_shape(std::size_t row_count, std::size_t column_count) const {
    return rows == row_count && columns == column_count && values.size() == std::uint64_t{rows} * columns;
  }

  // A copy of these rows, in this order.
  Matrix select(std::span<const std::size_t> chosen_rows) const {
    Matrix chosen(0, columns);
    chosen.rows = chosen_rows.size();
    chosen.values.reserve(chosen.rows * columns);
    for (const std::size_t r : chosen_rows) {
      chosen.values.insert(chosen.values.end(), row(r).begin(), row(r).end());
    }
    return chosen;
  }

  // Adds rows below. They must be as wide as this matrix, unless it has no rows.
  void append(const Matrix& more) {
    rows += more.rows;
    columns = more.columns;
    values.insert(values.end(), more.values.begin(), more.values.end());
  }

  ARCUT_FIELDS(rows, columns, values)
};

// A row for each example and a column for each label; or, for a picture, a label for each pixel.
using LabelMatrix = Matrix<Label>;

// Throws Error unless the labels have this shape and each is 0, 1 or kUnknown.
void validate_labels(const LabelMatrix& labels, std::size_t rows, std::size_t columns);

// Throws Error if every label is 1 or kUnknown, which is what labels of −1 and +1 come to.
void require_some_zero(std::span<const Label> labels);

// The stored values of one row. `indices` is null where the row is dense.
struct FeatureRow {
  const float* values = nullptr;
  const std::uint32_t* indices = nullptr;
  std::size_t size = 0;

  // The column of the k-th stored value.
  std::size_t column(std::size_t k) const { return indices != nullptr ? indices[k] : k; }
};

// One row of features an example, dense (row-major) or sparse (compressed rows). NaN is a missing value.
struct FeatureMatrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<float> values;
  std::vector<std::uint32_t> indices;   // sparse: the column of each value, rising within a row
  std::vector<std::size_t> row_starts;  // sparse: rows + 1 offsets into values; dense: empty
  // Empty, or by column what its values count from. A float alone would blur 1.7e9 ± 10 into one number.
  std::vector<double> origins;

  // Dense rows of zeros.
  static FeatureMatrix dense(std::size_t rows, std::size_t columns) {
    return {rows, columns, std::vector<float>(rows * columns), {}, {}, {}};
  }

  // Whether the rows are compressed.
  bool sparse() const { return !row_starts.empty(); }

  // A view of one row. The index is not checked.
  FeatureRow row(std::size_t r) const {
    if (!sparse()) return {values.data() + r * columns, nullptr, columns};
    return {values.data() + row_starts[r], indices.data() + row_starts[r], row_starts[r + 1] - row_starts[r]};
  }

  // A copy of these rows, in this order.
  FeatureMatrix select(std::span<const std::size_t> chosen_rows) const;

  // Adds rows below. They must be as wide, and they take this matrix's layout and origins.
  void append(FeatureMatrix more);

  // Throws Error unless the arrays fit the shape and no value is infinite.
  void validate() const { validate(0, rows); }
  // The same, but looks only into the rows from `first_row` to before `end_row`.
  void validate(std::size_t first_row, std::size_t end_row) const;

  ARCUT_FIELDS(rows, columns, values, indices, row_starts, origins)
};

// The same numbers, as sparse or as dense rows.
FeatureMatrix with_layout(FeatureMatrix features, bool sparse);

// Dense features from doubles, with origins for the columns that need them.
FeatureMatrix to_features(const Matrix<double>& rows);
// The same, from `rows` × `columns` values in row-major order.
FeatureMatrix to_features(std::span<const double> values, std::size_t rows, std::size_t columns);

// The same numbers, counted from other origins.
FeatureMatrix with_origins(FeatureMatrix features, const std::vector<double>& origins);

}  // namespace arcut
