// The types that several binding files share. wasm/src/types declares their JavaScript forms.
#pragma once

#include "arcut/graph_example.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/flow/network.hpp"
#include "arcut/game/game.hpp"
#include "arcut/scoring/evaluation.hpp"
#include "arcut/tasks/progress.hpp"
#include "convert.hpp"

namespace arcut::js {

template <class T>
struct Description<Matrix<T>> {
  static constexpr bool kPositional = false;
  static constexpr const char* kMembers = "rows, columns, values";
  static void members(auto& self, const auto& visit) { ARCUT_RESCAN(ARCUT_VISIT(rows, columns, values)) }
};

ARCUT_OBJECT(FeatureMatrix, rows, columns, values, indices, row_starts, origins);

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
    if (input.checked("holdsDenseDoubles").isFalse()) return ConvertMatrix::read(input, features);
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
    Matrix<int> matrix;
    from_js(input, matrix);
    if (matrix.rows > 0 && matrix.columns != 2) input.refuse(" must have two nodes a row");
    pairs.resize(matrix.rows);
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {matrix(i, 0), matrix(i, 1)};
  }
};

ARCUT_OBJECT(FlowPath, nodes, edges, saturated, amount, fills_source, fills_sink);
ARCUT_OBJECT(FlowPhase, levels, sink_levels, paths);
ARCUT_TUPLE(Network::Arc, from, to, capacity);
ARCUT_OBJECT(Network, nodes, source, sink, arcs);

ARCUT_TUPLE(Edge, a, b, weight);
ARCUT_OBJECT(Costs, miss, false_alarm);
ARCUT_OBJECT(Game, unary, edges, known, costs);

ARCUT_NAMED(Loss, kLossNames);
ARCUT_OBJECT(Convergence, iterations, objective, dual, gap, bound, converged);
ARCUT_ENUM(Progress::Stage, "tuning", "training", "done");
ARCUT_OBJECT(Progress, stage, fraction, convergence);

ARCUT_OBJECT(TargetScore, name, classes, scored, error, constant_error, confusion);
ARCUT_OBJECT(LabelScore, name, positive, scored, positives, predicted, hamming, precision, recall, f1, auc);
ARCUT_OBJECT(Evaluation, examples, scored, hamming, constant_hamming, expected_hamming, expected_cost, bound,
             subset_accuracy, micro_f1, macro_f1, labels, error, constant_error, targets);

ARCUT_OBJECT(GraphExample, node_features, edges, edge_features, labels, known);
ARCUT_OBJECT(SharedWeights, node, edge);
ARCUT_OBJECT(GraphModel, loss, costs, lambda, mu, convergence, weights, intercept, majority);
ARCUT_OBJECT(SegmentModel, loss, lambda, convergence, passes);

ARCUT_ENUM(TargetKind, "two-valued", "classes", "tags");
ARCUT_OBJECT(ListMarks, before, between, after);
ARCUT_OBJECT(Target, name, kind, classes, marks);
ARCUT_OBJECT(Schema::Feature, name, categories, unit);
ARCUT_OBJECT(Schema::Notation, decimal, units_row);
ARCUT_OBJECT(Schema, features, targets, missing, unnamed_columns, notation, origins);

// A schema also names the columns of its label matrix, which follow from its targets.
template <>
struct Convert<Schema> {
  static val write(const Schema& schema);
  static void read(const Input& input, Schema& schema);
};

template <>
struct Convert<Note> : Convert<std::string> {};

ARCUT_OBJECT(Dataset, schema, features, labels);

ARCUT_NAMED(FeatureKind, kFeatureNames);
ARCUT_NAMED(ScalingKind, kScalingNames);
ARCUT_NAMED(EdgeKind, kEdgeNames);
ARCUT_OBJECT(Scaling, kind, fill, centre, factor, quantiles, sparse, least, most);
ARCUT_OBJECT(MultiLabelSettings, features, scaling, edges, lambda, mu, gamma, given);
ARCUT_OBJECT(MultiLabelModel, schema, loss, costs, settings, convergence, scaling, landmarks, weights,
             intercepts, edges, majority);

ARCUT_NAMED(FillGraph, kFillGraphNames);
ARCUT_OBJECT(ClassColumn, name, column, classes, of_row, tag_of);
ARCUT_OBJECT(FillModel::Column, target, graph, classifiers, weights);
ARCUT_OBJECT(FillModel, schema, loss, neighbours, rows, columns, robust_scaling);

}  // namespace arcut::js
