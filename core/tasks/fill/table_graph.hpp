// What all columns of a table share.
#pragma once

#include <array>
#include <memory>

#include "arcut/tasks/model.hpp"
#include "arcut/tasks/row_graph.hpp"
#include "features/spreading.hpp"
#include "features/subgraph.hpp"

namespace arcut::filling {

class TableGraph {
 public:
  // `neighbours` has all rows, or none where no column uses a graph. If `linked`, it is a user's network.
  TableGraph(std::shared_ptr<const Matrix<float>> points, Subgraph neighbours, bool with_complete,
             bool linked = false);

  std::shared_ptr<const Subgraph> whole(FillGraph graph) const {
    return whole_[static_cast<std::size_t>(graph)];
  }

  // These rows, their neighbours, and as many more of the rows around them as sway their games. Of a small
  // table or a network that is all.
  std::shared_ptr<const Subgraph> around(FillGraph graph, std::span<const std::size_t> rows) const;

  // The known classes of all rows spread near and far, as seen from the nodes of a subgraph.
  std::array<Matrix<float>, 2> spread(std::span<const int> known, std::size_t classes,
                                      const Subgraph& subgraph, const ParallelFor& parallel) const;

  // What a classifier reads of some rows. A few labelled rows say little of a column's spread, so one that
  // has no scaling of its own reads the points, which all rows have scaled.
  FeatureMatrix inputs(ScalingKind scaling, const FeatureMatrix& features,
                       std::span<const std::size_t> rows) const;

  // One weight for each edge feature.
  std::size_t edge_features() const { return 1 + points_->columns; }

  // The subgraph's edges are some of those of `graph`.
  std::shared_ptr<RowGraph> with_features(FillGraph graph, const std::shared_ptr<const Subgraph>& subgraph,
                                          Matrix<float> node_features) const;

 private:
  std::shared_ptr<const Matrix<float>> points_;
  std::array<std::shared_ptr<const Subgraph>, names_of(FillGraph()).size()> whole_;
  Spreading spreading_;
  std::vector<int> node_of_;  // each row, among the neighbours
  bool linked_;
};

}  // namespace arcut::filling
