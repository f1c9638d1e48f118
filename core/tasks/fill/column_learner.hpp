// Learns to fill one column, in short steps:
//
// 1. hide each fold of labelled rows in turn, and make the node features from the rest;
// 2. estimate the error on each fold;
// 3. learn from all the folds how to weigh those features and the edges;
// 4. cut the whole table with every label known.
//
// A row's label has no part in the answer that the estimate scores it by. The even folds' kernel is tuned
// without them, and the odd folds' without those; and each half of a fold is cut with weights learned from
// its other half. Weights from the other folds would flatter it, as its labels made their features.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "tasks/fill/classifiers.hpp"
#include "tasks/fill/link_tests.hpp"
#include "tasks/fill/stacking.hpp"
#include "tasks/fill/view.hpp"

namespace arcut::filling {

class ColumnLearner {
 public:
  // All but the target must outlive it.
  ColumnLearner(const View& view, ClassColumn target, const Groups& groups, const FillOptions& options);
  ColumnLearner(const ColumnLearner&) = delete;  // its stages point to it
  ColumnLearner& operator=(const ColumnLearner&) = delete;

  void step();
  bool done() const { return stage_ == stages_.size(); }
  double fraction() const { return static_cast<double>(stage_) / static_cast<double>(stages_.size()); }
  const Convergence& convergence() const { return convergence_; }

  // Whether the folds are done. Then the Brier scores of their rows are known.
  bool validated() const { return stage_ >= validating_stages_; }
  const BrierScores& brier_scores() const { return brier_scores_; }

  // Once done.
  const FilledColumn& result() const { return result_; }
  Matrix<double> probabilities() const;  // empty without folds
  Game game(std::size_t of_class) const;
  PottsGame potts_game() const;

 private:
  using Rows = std::vector<std::size_t>;

  // A stage is repeated for as long as it leaves a tuner, trainer or learner at work.
  void tune(ClassifierSettings& kernel, const Rows& hidden, std::size_t most_rows);
  void fit(const ClassifierSettings& settings, const Rows& hidden);
  void validate(const Rows& fold, bool tuned);
  void measure_brier_scores();
  void learn_weights(bool tuned);
  void finish();

  void plan_fold_tuning();
  void plan_classifiers(const ClassifierSettings& kernel, const Rows& hidden);
  std::vector<int> known_without(const Rows& hidden) const;
  HiddenNodes hidden_nodes(const Evidence& evidence, std::span<const std::size_t> rows) const;

  const View& view_;
  const FeatureMatrix& features_;
  const TableGraph& graph_;
  const Groups& groups_;
  const FillOptions& options_;
  FillModel::Column model_;
  std::vector<Rows> folds_;
  ClassifierSettings kernel_ = kUntunedKernel;
  std::array<ClassifierSettings, 2> fold_kernels_{kernel_, kernel_};  // of the even and the odd folds
  std::deque<Evidence> evidence_;                                     // of each fold, and last of all labels
  std::vector<int> answers_;                                          // of the hidden rows
  std::vector<int> guesses_;
  Rows hidden_rows_;
  Matrix<float> levels_;  // of the hidden rows; once done, of all rows
  BrierScores brier_scores_;
  FilledColumn result_;
  Convergence convergence_;

  std::vector<std::function<void()>> stages_;
  std::size_t stage_ = 0;
  std::size_t validating_stages_ = 0;
  std::optional<Steps<ClassifierSettings>> tuner_;
  std::optional<MultiLabelTrainer> trainer_;
  std::optional<SharedLearner> learner_;
};

}  // namespace arcut::filling
