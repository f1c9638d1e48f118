// The types whose JavaScript forms differ from their fields. wasm/src/types declares them.
#pragma once

#include "arcut/dataset.hpp"
#include "arcut/graph_example.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/limits.hpp"
#include "arcut/notes.hpp"
#include "arcut/origins.hpp"
#include "convert.hpp"

namespace arcut::js {

// A matrix may also come as one array a row.
template <class T>
struct ConvertMatrix : ConvertRecord<T> {
  static void read(const Input& input, T& matrix) {
    Input flat = input;
    flat.value = input.checked("matrix", view(matrix.values));
    ConvertRecord<T>::read(flat, matrix);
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
    Input rows = input;
    rows.value = input.checked("asRows", to_js(2));
    Matrix<int> matrix;
    from_js(rows, matrix);
    if (matrix.rows > 0 && matrix.columns != 2) input.refuse(" must have two nodes a row");
    pairs.resize(matrix.rows);
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {matrix(i, 0), matrix(i, 1)};
  }
};

// A graph's labels may be any class, whereas the plain converter lets labels be only 0, 1 or -1.
template <>
struct Convert<GraphExample> : ConvertRecord<GraphExample> {
  static void read(const Input& input, GraphExample& example) {
    Input rest = input;
    for (const char* key : {"labels", "known"}) rest.value = rest.checked("without", val(key));
    ConvertRecord::read(rest, example);
    const Input nodes = input.field("node_features");
    if (example.node_origins.empty() && !nodes.absent() && nodes.checked("holdsDoubles").isTrue()) {
      Matrix<double> rows;
      from_js(nodes, rows);
      example.set_node_features(to_features(rows));
    }
    read_classes(input.field("labels"), example.labels);
    read_classes(input.field("known"), example.known);
  }

  static void read_classes(const Input& input, Labelling& labels) {
    if (input.absent()) return;
    std::vector<double> numbers;
    from_js(input, numbers);
    for (const double number : numbers) {
      const bool is_class = number >= kUnknown && number < kMaxGraphClasses && number == std::floor(number);
      if (!is_class && !std::isnan(number)) {
        input.element(labels.size())
            .refuse(" must be a class from 0 to " + std::to_string(kMaxGraphClasses - 1) +
                    ", or -1 for unknown");
      }
      labels.push_back(is_class ? static_cast<Label>(number) : kUnknown);
    }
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

}  // namespace arcut::js
