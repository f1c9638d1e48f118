// Conversions from and to Eigen. They are compiled with the caller's flags and copy into plain vectors, so
// nothing that Eigen allocates or aligns crosses the library's boundary.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "arcut/dataset.hpp"
#include "arcut/error.hpp"
#include "arcut/matrix.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {

// An Eigen matrix in the library's own order, row by row.
template <class T>
using EigenRows = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// Any dense matrix, array or expression, as a Matrix<T>.
template <class T, class Derived>
Matrix<T> to_matrix(const Eigen::DenseBase<Derived>& source) {
  Matrix<T> copy(static_cast<std::size_t>(source.rows()), static_cast<std::size_t>(source.cols()));
  Eigen::Map<EigenRows<T>>(copy.values.data(), source.rows(), source.cols()) =
      source.derived().template cast<T>();
  return copy;
}

// Dense features, with a row for each example. NaN is a missing value.
template <class Derived>
FeatureMatrix to_features(const Eigen::DenseBase<Derived>& source) {
  return to_features(to_matrix<double>(source));
}

// Sparse features, which stay sparse.
template <class Derived>
FeatureMatrix to_features(const Eigen::SparseMatrixBase<Derived>& source) {
  using Rows = Eigen::SparseMatrix<float, Eigen::RowMajor, std::ptrdiff_t>;
  const Rows rows = source.derived().template cast<float>();
  FeatureMatrix copy{
      static_cast<std::size_t>(rows.rows()), static_cast<std::size_t>(rows.cols()), {}, {}, {0}, {}};
  for (Eigen::Index r = 0; r < rows.rows(); ++r) {
    for (Rows::InnerIterator entry(rows, r); entry; ++entry) {
      copy.values.push_back(entry.value());
      copy.indices.push_back(static_cast<std::uint32_t>(entry.col()));
    }
    copy.row_starts.push_back(copy.values.size());
  }
  return copy;
}

// Labels from values of 0, 1 or NaN for unknown. Throws Error for any other, also for −1, which means "no" to
// some and "unknown" to others.
template <class Derived>
LabelMatrix to_labels(const Eigen::EigenBase<Derived>& source) {
  const EigenRows<double> values = source.derived().template cast<double>();
  LabelMatrix labels(static_cast<std::size_t>(values.rows()), static_cast<std::size_t>(values.cols()));
  for (std::size_t k = 0; k < labels.values.size(); ++k) {
    const double value = values.data()[k];
    if (value != 0 && value != 1 && !Eigen::numext::isnan(value)) {
      throw Error("label " + std::to_string(k % labels.columns) + " of row " +
                  std::to_string(k / labels.columns) + " must be 0, 1 or NaN for unknown");
    }
    labels.values[k] = Eigen::numext::isnan(value) ? kUnknown : static_cast<Label>(value);
  }
  return labels;
}

// A data set with numbered columns. Throws Error unless both matrices have as many rows.
template <class Features, class Labels>
Dataset to_dataset(const Eigen::EigenBase<Features>& features, const Eigen::EigenBase<Labels>& labels) {
  if (features.rows() != labels.rows()) {
    throw Error(std::to_string(features.rows()) + " rows of features came with " +
                std::to_string(labels.rows()) + " rows of labels");
  }
  return {
      Schema::numbered(static_cast<std::size_t>(features.cols()), static_cast<std::size_t>(labels.cols())),
      to_features(features.derived()), to_labels(labels)};
}

// An Eigen copy of a matrix. Labels become int, which Eigen prints as numbers and sums without overflow.
template <class T>
auto to_eigen(const Matrix<T>& source) {
  using Scalar = decltype(+T{});
  const Eigen::Map<const EigenRows<T>> view(source.values.data(), static_cast<Eigen::Index>(source.rows),
                                            static_cast<Eigen::Index>(source.columns));
  return Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>(view.template cast<Scalar>());
}

// Trains a model for tables, as `train` does on `to_dataset(features, labels)`.
template <class Features, class Labels>
MultiLabelModel train(const Eigen::EigenBase<Features>& features, const Eigen::EigenBase<Labels>& labels,
                      MultiLabelOptions options = {}) {
  return train(to_dataset(features, labels), std::move(options));
}

// Predicts the labels of each row, as `predict` does on `to_features(features)`.
template <class Features>
MultiLabelPrediction predict(const MultiLabelModel& model, const Eigen::EigenBase<Features>& features,
                             const LabelMatrix& given = {}, const ParallelFor& parallel = serial_for) {
  return predict(model, to_features(features.derived()), given, parallel);
}

// Measures a model's errors, as `evaluate` does on `to_dataset(features, labels)`.
template <class Features, class Labels>
Evaluation evaluate(const MultiLabelModel& model, const Eigen::EigenBase<Features>& features,
                    const Eigen::EigenBase<Labels>& labels, const LabelMatrix& given = {},
                    const ParallelFor& parallel = serial_for) {
  return evaluate(model, to_dataset(features, labels), given, parallel);
}

}  // namespace arcut
