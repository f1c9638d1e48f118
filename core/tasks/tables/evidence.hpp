// From known classes and a column's model to the games of a whole table.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/row_graph.hpp"
#include "tasks/tables/spreading.hpp"

namespace arcut::tables {

// What all columns of a table share.
class TableGraph {
 public:
  TableGraph(std::shared_ptr<const Matrix<float>> points, std::vector<Edge> neighbours, bool with_complete);

  const std::vector<Edge>& edges(FillGraph graph) const { return edges_[static_cast<std::size_t>(graph)]; }
  const Spreading& spreading() const { return spreading_; }

  // What a classifier reads of some rows. A few labelled rows say little of a column's spread, so one that
  // has no scaling of its own reads the points, which all rows have scaled.
  FeatureMatrix inputs(ScalingKind scaling, const FeatureMatrix& features,
                       std::span<const std::size_t> rows) const;

  // One weight for each edge feature.
  std::size_t edge_features() const { return 1 + points_->columns; }

  // Node i is rows[i]. The edges are some of those of `graph`, between nodes.
  std::shared_ptr<RowGraph> part(FillGraph graph, std::vector<std::size_t> rows, Matrix<float> node_features,
                                 std::vector<Edge> edges) const;

 private:
  std::shared_ptr<const Matrix<float>> points_;
  Spreading spreading_;
  std::array<std::vector<Edge>, kFillGraphNames.size()> edges_;
};

// The node features, in the order of their weights.
enum Source : std::uint8_t { kNearSpread, kFarSpread, kLinearScore, kKernelScore, kIntercept, kSources };

// Of two classes only the second has a game; of more, each has.
inline std::size_t first_played(std::size_t classes) {
  return classes == 2 ? 1 : 0;
}

// By how much each source prefers each class to the best of the others, at each row.
class Evidence {
 public:
  // The classifiers must have learned from no row that `known` leaves blank.
  Evidence(const FeatureMatrix& features, const TableGraph& graph, const FillModel::Column& column,
           std::vector<int> known, const ParallelFor& parallel);

  const std::vector<int>& known() const { return known_; }
  std::size_t classes() const { return classes_; }
  Matrix<float> node_features(std::size_t of_class, std::span<const std::size_t> rows) const;

  Game game(const TableGraph& graph, FillGraph kind, const SharedWeights& weights,
            std::size_t of_class) const;

 private:
  std::vector<int> known_;
  std::size_t classes_;
  std::array<Matrix<float>, kIntercept> margins_;  // empty where a source is not used
};

// Each class against the rest, with blanks kept.
Labelling one_against_rest(std::span<const int> classes, std::size_t of_class);

// Gives each blank row the class whose game puts it at the highest level. Sets `of_row`, `filled` and, where
// `scored_by` names a loss, `scores`.
FilledColumn decide(const Evidence& evidence, const TableGraph& graph, FillGraph kind,
                    const SharedWeights& weights, std::optional<Loss> scored_by, const ParallelFor& parallel);

std::vector<std::size_t> class_counts(const ClassColumn& target);

// Throws Error unless it fits the rows, is within the limits and has two classes to tell apart.
void validate_target(const ClassColumn& target, std::size_t rows);

}  // namespace arcut::tables
