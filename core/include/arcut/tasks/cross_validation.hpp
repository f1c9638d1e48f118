#pragma once

#include <memory>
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
  // With `options.given`, that share of each test row's labels is given.
  CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds = kDefaultFolds);

  // Holds out whole graphs, or of a single graph the labels of some nodes.
  CrossValidation(std::vector<GraphExample> examples, GraphOptions options, std::size_t folds = kDefaultFolds,
                  std::uint64_t seed = 1);
  CrossValidation(CrossValidation&&) noexcept;
  CrossValidation& operator=(CrossValidation&&) noexcept;
  ~CrossValidation();

  void step();
  bool done() const;
  double fraction() const;

  const std::vector<FoldResult>& folds() const;
  Evaluation pooled() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace arcut
