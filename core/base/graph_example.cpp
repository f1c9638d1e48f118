#include "arcut/graph_example.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"

namespace arcut {
namespace {

[[noreturn]] void fail(const char* thing, std::size_t index, const std::string& cause) {
  throw Error(std::string(thing) + " " + std::to_string(index) + ": " + cause);
}

void check_features(const Matrix<float>& features, const char* thing) {
  if (static_cast<double>(features.rows) * static_cast<double>(features.columns) !=
      static_cast<double>(features.values.size())) {
    throw Error(std::string("the ") + thing + " features do not fit " + counted(features.rows, "row") +
                " of " + counted(features.columns, "column"));
  }
  for (std::size_t i = 0; i < features.values.size(); ++i) {
    if (!std::isfinite(features.values[i]))
      fail(thing, i / features.columns, "a feature is not a finite number");
  }
}

void check_labelling(const Labelling& labels, std::size_t nodes, std::size_t classes,
                     const std::string& what) {
  if (!labels.empty() && labels.size() != nodes) {
    throw Error("there are " + counted(nodes, "node") + " but " + counted(labels.size(), what));
  }
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] >= kUnknown && labels[i] < static_cast<int>(classes)) continue;
    fail("node", i,
         "a " + what + " must be a class from 0 to " + std::to_string(classes - 1) + ", or unknown");
  }
}

}  // namespace

void GraphExample::set_node_features(FeatureMatrix dense) {
  node_features = {0, dense.columns};
  node_features.rows = dense.rows;
  node_features.values = std::move(dense.values);
  node_origins = std::move(dense.origins);
}

void GraphExample::validate() const {
  const std::size_t nodes = node_features.rows;
  if (nodes > kMaxNodes) throw Error("too many nodes: the limit is " + std::to_string(kMaxNodes));
  if (edges.size() > kMaxEdges) throw Error("too many edges: the limit is " + std::to_string(kMaxEdges));
  check_features(node_features, "node");
  check_features(edge_features, "edge");
  if (!node_origins.empty() && node_origins.size() != node_features.columns)
    throw Error("the node origins do not fit the node features");
  if (edge_features.rows != edges.size()) {
    throw Error("there are " + counted(edges.size(), "edge") + " but " + counted(edge_features.rows, "row") +
                " of edge features");
  }
  for (std::size_t e = 0; e < edges.size(); ++e) {
    for (const int end : edges[e]) {
      if (end >= 0 && static_cast<std::size_t>(end) < nodes) continue;
      fail("edge", e,
           "there is no node " + std::to_string(end) + " among " + counted(nodes, "node") +
               " numbered from 0");
    }
    if (edges[e][0] == edges[e][1]) fail("edge", e, "an edge cannot join a node to itself");
    const auto row = edge_features.row(e);
    if (std::any_of(row.begin(), row.end(), [](float value) { return value < 0; }))
      fail("edge", e, kNegativeEdgeFeature);
  }
  if (feature_classes == 1 || feature_classes > kMaxGraphClasses) {
    throw Error("features must come for 2 to " + std::to_string(kMaxGraphClasses) + " classes, not " +
                std::to_string(feature_classes));
  }
  if (feature_classes > 0 && node_features.columns % feature_classes != 0) {
    throw Error("every class needs as many node features as the others");
  }
  const std::size_t classes = feature_classes > 0 ? feature_classes : kMaxGraphClasses;
  check_labelling(labels, nodes, classes, "label");
  check_labelling(known, nodes, classes, "known label");
  for (std::size_t i = 0; i < std::min(labels.size(), known.size()); ++i) {
    if (labels[i] != kUnknown && known[i] != kUnknown && labels[i] != known[i]) {
      fail("node", i, "its known label contradicts its label");
    }
  }
}

std::size_t count_classes(std::span<const GraphExample> examples) {
  int classes = 2;
  for (const GraphExample& example : examples) {
    classes = std::max(classes, static_cast<int>(example.feature_classes));
    for (const Label label : example.labels) classes = std::max(classes, label + 1);
    for (const Label label : example.known) classes = std::max(classes, label + 1);
  }
  return static_cast<std::size_t>(classes);
}

}  // namespace arcut
