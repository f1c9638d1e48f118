#pragma once

#include <vector>

#include "arcut/hidden.hpp"
#include "arcut/scoring/folds.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {

// One fold's errors on its test examples, and how its model was trained.
struct FoldResult {
  Evaluation evaluation;
  MultiLabelSettings settings;  // for graphs, only lambda and mu
  Convergence convergence;

  ARCUT_FIELDS(evaluation, settings, convergence)
};

inline constexpr std::size_t kDefaultFolds = 5;

// Trains on each fold, tuning on its training examples alone, and evaluates on its test examples. It costs
// one whole training a fold.
class CrossValidation {
 public:
  // With `options.given`, that share of each test row's labels is given.
  CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds = kDefaultFolds);

  // Holds out whole graphs, or of a single graph the labels of some nodes.
  CrossValidation(std::vector<GraphExample> examples, GraphOptions options, std::size_t folds = kDefaultFolds,
                  std::uint64_t seed = 1);

  void step();              // does a short piece of the work
  bool done() const;        // whether step() has nothing left to do
  double fraction() const;  // how far the work has come, from 0 to 1

  const std::vector<FoldResult>& folds() const;  // the folds that are finished
  Evaluation pooled() const;                     // the scores of those folds together

 private:
  struct State;
  Hidden<State> state_;
};

}  // namespace arcut
