// The types whose JavaScript forms differ from their fields. wasm/src/types declares them.
#pragma once

#include "arcut/dataset.hpp"
#include "arcut/graph_example.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/notes.hpp"
#include "arcut/origins.hpp"
#include "convert.hpp"

namespace arcut::js {

// A matrix may also come as one array a row.
template <class T>
struct ConvertMatrix : ConvertRecord<T> {
  static void read(const Input& input, T& matrix) {
    ConvertRecord<T>::read(input.tidied("matrix", view(matrix.values)), matrix);
  }
};

template <class T>
struct Convert<Matrix<T>> : ConvertMatrix<Matrix<T>> {};

// Doubles cross as doubles, so that the core can choose their origins.
template <>
struct Convert<FeatureMatrix> : ConvertMatrix<FeatureMatrix> {
  static void read(const Input& input, FeatureMatrix& features) {
    if (input.checked("holdsDoubles").isFalse()) return ConvertMatrix::read(input, features);
    if (input.checked("isSparse").isTrue()) {
      ConvertMatrix::read(input, features);
      std::vector<double> values;
      from_js(input.field("values"), values);
      features = to_features(std::move(features), values);
      return;
    }
    Matrix<double> rows;
    from_js(input, rows);
    features = to_features(rows);
  }
};

// Pairs of nodes cross as a matrix of two columns, since a picture has millions.
template <>
struct Convert<std::vector<std::array<int, 2>>> {
  static val write(const std::vector<std::array<int, 2>>& pairs) {
    Matrix<int> matrix(pairs.size(), 2);
    for (std::size_t i = 0; i < matrix.values.size(); ++i) matrix.values[i] = pairs[i / 2][i % 2];
    return to_js(matrix);
  }

  static void read(const Input& input, std::vector<std::array<int, 2>>& pairs) {
    std::vector<int> ends;
    from_js(input.tidied("edges", to_js(2)), ends);
    pairs.resize(ends.size() / 2);
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {ends[2 * i], ends[2 * i + 1]};
  }
};

// Node features that come as doubles get their origins too.
template <>
struct Convert<GraphExample> : ConvertRecord<GraphExample> {
  static void read(const Input& input, GraphExample& example) {
    ConvertRecord::read(input, example);
    const Input nodes = input.field("node_features");
    if (!example.node_origins.empty() || nodes.absent() || nodes.checked("holdsDoubles").isFalse()) return;
    Matrix<double> rows;
    from_js(nodes, rows);
    example.set_node_features(to_features(rows));
  }
};

// One number stands for the same rate of missed labels and of false alarms.
template <>
struct Convert<LabelNoise> : ConvertRecord<LabelNoise> {
  static void read(const Input& input, LabelNoise& noise) {
    if (!input.value.isNumber()) return ConvertRecord::read(input, noise);
    noise = {input.number(), input.number()};
  }
};

// A schema also names the columns of its label matrix, which follow from its targets.
template <>
struct Convert<Schema> {
  static val write(const Schema& schema);
  static void read(const Input& input, Schema& schema);
};

template <>
struct Convert<Note> : Convert<std::string> {};

// Adds to a result its notes, and separately those of them that are warnings.
val with_notes(val result, Notes notes);

}  // namespace arcut::js
