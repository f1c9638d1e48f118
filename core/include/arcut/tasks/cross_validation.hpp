#pragma once

#include <optional>
#include <vector>

#include "arcut/scoring/folds.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut {

struct FoldResult {
  Evaluation evaluation;
  MultiLabelSettings settings;
  Convergence convergence;
};

// Trains on each fold, tuning on its training rows alone, and scores its test rows. With `options.given`
// that share of each test row's labels is given.
class CrossValidation {
 public:
  CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds);

  void step();
  bool done() const { return results_.size() == folds_.size(); }
  double fraction() const;

  const std::vector<FoldResult>& folds() const { return results_; }
  Evaluation pooled() const;

 private:
  Dataset data_;
  MultiLabelOptions options_;
  std::vector<Fold> folds_;
  std::optional<MultiLabelTrainer> trainer_;
  std::vector<FoldResult> results_;
};

}  // namespace arcut
