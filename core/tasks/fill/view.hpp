// A view is one way to see a table's rows: by their own features and nearest rows, or through the user's
// links. All the questions of a table share its views.
#pragma once

#include <array>
#include <memory>

#include "arcut/tasks/fill.hpp"
#include "features/neighbours.hpp"
#include "features/spreading.hpp"
#include "tasks/fill/row_graph.hpp"

namespace arcut::filling {

// The node features, in the order of their weights.
enum NodeFeature : std::uint8_t {
  kNearSpread,
  kFarSpread,
  kLinearScore,
  kKernelScore,
  kIntercept,
  kNodeFeatures
};

class View {
 public:
  // `points` are the rows of `features`, scaled. `neighbours` has all rows, unless `graph` is kNone. If
  // `linked`, it is the user's network.
  View(std::shared_ptr<const FeatureMatrix> features, std::shared_ptr<const Matrix<float>> points,
       Subgraph neighbours, FillGraph graph, bool linked = false);

  const FeatureMatrix& features() const { return *features_; }  // rows that are equal here share a fold
  const Matrix<float>& points() const { return *points_; }
  FillGraph graph() const { return graph_; }
  bool linked() const { return linked_; }
  std::size_t edge_features() const { return 1 + points_->columns; }
  const std::shared_ptr<const Subgraph>& whole() const { return whole_; }

  // These rows, their neighbours, and enough of the rows around them that the rest hardly change their games.
  // For a small table or a user's network, that is the whole graph.
  std::shared_ptr<const Subgraph> around(std::span<const std::size_t> rows) const;

  // The known classes of all rows, spread near and far, at the nodes of a subgraph.
  std::array<Matrix<float>, 2> spread(std::span<const int> known, std::size_t classes,
                                      const Subgraph& subgraph, const ParallelFor& parallel) const;

  // What a classifier reads of some rows. A few labelled rows say little about a column's deviation, so a
  // classifier with no scaling of its own reads the points, whose scaling was fitted to all rows.
  FeatureMatrix inputs(ScalingKind scaling, std::span<const std::size_t> rows) const;

  // A part of the whole graph, with features for its nodes and edges.
  std::shared_ptr<RowGraph> with_features(const std::shared_ptr<const Subgraph>& subgraph,
                                          Matrix<float> node_features) const;

 private:
  std::shared_ptr<const FeatureMatrix> features_;
  std::shared_ptr<const Matrix<float>> points_;
  FillGraph graph_;
  bool linked_;
  Spreading spreading_;
  std::vector<int> node_of_;  // each row's node in the graph of neighbours
  std::shared_ptr<const Subgraph> whole_;
};

// Each pair once, with its largest weight, and no link of a row to itself or of no weight. Throws Error for
// a row that is not there, for a weight below 0, and if no link is left.
std::vector<Edge> distinct_links(std::vector<Edge> links, std::size_t rows);

// The links take the place of the nearest rows, and the features are averaged over them by personalised
// PageRank with this damping factor.
View linked_view(const FeatureMatrix& features, const std::vector<Edge>& links, float damping,
                 const ParallelFor& parallel);

// The same without features, so that only the labels spread.
View bare_network(std::size_t rows, const std::vector<Edge>& links);

}  // namespace arcut::filling
