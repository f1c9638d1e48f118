// From known classes and a column's model to the games of a table.
#pragma once

#include <array>
#include <memory>

#include "arcut/tasks/fill.hpp"
#include "tasks/fill/table_graph.hpp"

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

// Of two classes only the second has a game; of more, each has.
inline std::size_t first_played(std::size_t classes) {
  return classes == 2 ? 1 : 0;
}

// By how much each feature prefers each class to the best of the others, at each node of a subgraph.
class Evidence {
 public:
  // `known` is by row, and the classifiers must have learned from no row that it leaves blank.
  Evidence(const FeatureMatrix& features, const TableGraph& graph, const FillModel::Column& column,
           std::span<const int> known, std::shared_ptr<const Subgraph> subgraph, const ParallelFor& parallel);

  const Subgraph& subgraph() const { return *subgraph_; }
  const std::vector<int>& known() const { return known_; }  // by node
  std::size_t classes() const { return classes_; }
  Matrix<float> node_features(std::size_t of_class, std::span<const std::size_t> nodes) const;

  Game game(const SharedWeights& weights, std::size_t of_class) const;
  PottsGame potts_game(const SharedWeights& weights) const;

 private:
  const TableGraph& graph_;
  FillGraph kind_;
  std::shared_ptr<const Subgraph> subgraph_;
  std::vector<int> known_;
  std::size_t classes_;
  std::array<Matrix<float>, kIntercept> margins_;  // empty where a feature is not used
};

// Each class against the rest, with blanks kept.
Labelling one_against_rest(std::span<const int> classes, std::size_t of_class);

Target target_of(const ClassColumn& column);
LabelMatrix labels_of(const Target& target, std::span<const int> classes);

std::vector<std::size_t> class_counts(const ClassColumn& target);

// Throws Error unless it fits the rows, is within the limits and has two classes to tell apart.
void validate_target(const ClassColumn& target, std::size_t rows);

}  // namespace arcut::filling
