#pragma once

#include <cstdint>
#include <vector>

#include "arcut/tasks/multi_label_model.hpp"

namespace arcut {

// Which rows an edge joins.
enum class FillGraph : std::uint8_t {
  kNone,
  kNeighbours,  // each row to its nearest rows
  kComplete,    // every row to every other, as in the paper
};

constexpr std::array<std::string_view, 3> names_of(FillGraph /*graph*/) {
  return {"none", "neighbours", "complete"};
}

// What a row's unary term is made of.
enum class FillFeatures : std::uint8_t {
  kNone,     // only what the known labels give by spreading along the graph
  kLinear,   // also a linear classifier's score
  kKernel,   // also a Gaussian-kernel classifier's score
  kBlended,  // also both
};

constexpr std::array<std::string_view, 4> names_of(FillFeatures /*features*/) {
  return {"none", "linear", "kernel", "blended"};
}

// What version 1 of `fill` saved. It holds the table's rows, since new rows join their graph.
struct FillModel {
  static constexpr std::string_view kKind = "fill";

  // A target, or one tag of a target, with the classes that the table gave.
  struct Labels {
    std::string name;
    std::size_t column = 0;            // in the table, from 0
    std::vector<std::string> classes;  // of two, the one that counts as 1 is second
    ClassNumbers of_row;
    std::optional<ListMarks> tag_of;  // set if `name` is one of the tags that the column lists

    ARCUT_FIELDS(name, column, classes, of_row, tag_of)
  };

  struct Column {
    Labels target;
    FillGraph graph = FillGraph::kNeighbours;
    std::vector<MultiLabelModel> classifiers;  // a linear one, a kernel one, both or neither
    SharedWeights weights;                     // for every class against the rest

    FillFeatures features() const;  // which classifiers the column has

    ARCUT_FIELDS(target, graph, classifiers, weights)
  };

  Schema schema;
  Loss loss = Loss::kArc;
  std::size_t neighbours = 0;
  FeatureMatrix rows;
  std::vector<Column> columns;
  bool robust_scaling = false;  // whether far outliers were clipped when the rows were scaled

  // Throws Error unless the parts fit each other.
  void validate() const;

  ARCUT_FIELDS(schema, loss, neighbours, rows, columns, robust_scaling)
};

}  // namespace arcut
