#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "arcut/scoring/folds.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {

struct FoldResult {
  Evaluation evaluation;
  MultiLabelSettings settings;  // for graphs, only lambda and mu
  Convergence convergence;

  ARCUT_FIELDS(evaluation, settings, convergence)
};

inline constexpr std::size_t kDefaultFolds = 5;

// Trains on each fold, tuning on its training examples alone, and scores its test examples.
class CrossValidation {
 public:
  // Takes a step of one fold's training, and returns its result after the last.
  using Run = std::function<std::optional<FoldResult>(double& fraction)>;

  // With `options.given`, that share of each test row's labels is given.
  CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds = kDefaultFolds);

  // Holds out whole graphs, or of a single graph the labels of some nodes.
  CrossValidation(std::vector<GraphExample> examples, GraphOptions options, std::size_t folds = kDefaultFolds,
                  std::uint64_t seed = 1);

  void step();
  bool done() const { return results_.size() == folds_.size(); }
  double fraction() const;

  const std::vector<FoldResult>& folds() const { return results_; }
  Evaluation pooled() const;

 private:
  std::vector<Fold> folds_;
  std::function<Run(const Fold&)> start_;
  Run run_;
  double fold_fraction_ = 0;
  std::vector<FoldResult> results_;
};

}  // namespace arcut
