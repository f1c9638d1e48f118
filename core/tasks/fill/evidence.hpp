// From known classes and classifiers to the games of a table, and to the cut that answers them.
#pragma once

#include <array>
#include <memory>

#include "tasks/fill/question.hpp"
#include "tasks/fill/view.hpp"

namespace arcut::filling {

struct Answers {
  ClassNumbers classes;
  std::vector<double> scores;  // the predictor's strategy for those classes
  // What each class is worth to a node while all other nodes keep theirs. Two classes have one column: the
  // lead of the second.
  Matrix<float> levels;
};

// By how much each feature prefers each class to the best of the others, at each node of a subgraph.
class Evidence {
 public:
  // `known` is by row, and the classifiers must have learned from no row that it leaves blank.
  Evidence(const View& view, std::shared_ptr<const Subgraph> subgraph, const ClassNumbers& known,
           std::size_t classes, std::span<const MultiLabelModel> classifiers, const ParallelFor& parallel);

  const Subgraph& subgraph() const { return *subgraph_; }
  const ClassNumbers& known() const { return known_; }  // by node
  std::size_t classes() const { return classes_; }
  Matrix<float> node_features(std::size_t of_class, std::span<const std::size_t> nodes) const;

  Game game(const SharedWeights& weights, std::size_t of_class) const;
  PottsGame potts_game(const SharedWeights& weights) const;

  // A minimum cut for two classes, and alpha-expansion for more. Unless `scored`, every score is 1.
  Answers answer_nodes(const SharedWeights& weights, bool scored = false) const;

  // The same in the order of the rows. The subgraph must have them all.
  Answers answer_rows(const SharedWeights& weights, Loss loss) const;

 private:
  const View& view_;
  std::shared_ptr<const Subgraph> subgraph_;
  ClassNumbers known_;
  std::size_t classes_;
  std::array<Matrix<float>, kIntercept> margins_;  // empty where a feature is not used
};

// 1 for the given class and 0 for any other. An unknown class stays unknown.
Labelling one_against_rest(const ClassNumbers& classes, std::size_t of_class);

}  // namespace arcut::filling
