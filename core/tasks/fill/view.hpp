// One way to see a table's rows: by their own features and nearest rows, or through the user's links.
#pragma once

#include <memory>

#include "arcut/tasks/fill.hpp"
#include "tasks/fill/table_graph.hpp"

namespace arcut::filling {

struct View {
  std::shared_ptr<const FeatureMatrix> features;  // rows that are equal here are hidden together
  TableGraph graph;
  FillGraph kind;
  FillFeatures classifiers;
  bool linked = false;  // then the features are scaled already
};

// Each pair once, with its largest weight, and no link of a row to itself or of no weight. Throws Error for
// a row that is not there, for a weight below 0, and if no link is left.
std::vector<Edge> distinct_links(std::vector<Edge> links, std::size_t rows);

// The links are the rows' neighbours, and the features are averaged over them. `onward` is the chance that
// the walk which averages them goes on.
View linked_view(const FeatureMatrix& features, const std::vector<Edge>& links, float onward,
                 const FillOptions& options);

// The same without features, so that only the labels spread.
View bare_network(std::size_t rows, const std::vector<Edge>& links);

}  // namespace arcut::filling
