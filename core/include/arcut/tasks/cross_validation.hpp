#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arcut/tasks/multi_label.hpp"

namespace arcut {

struct Fold {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;
};

// Shuffles the rows and deals them out, so that each is tested once.
std::vector<Fold> make_folds(std::size_t rows, std::size_t count, std::uint64_t seed);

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
