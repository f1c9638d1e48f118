// Learns to answer one question in one view, in short steps:
//
// 1. hide each fold of labelled rows in turn, and make the node features from the rest;
// 2. estimate the error on each fold;
// 3. learn from all the folds how to weigh those features and the edges;
// 4. cut the whole table with every label known.
//
// A row's label has no part in the answer that it is compared with. The kernel for the even folds is tuned
// without their labels, and likewise for the odd folds. Each half of a fold is cut with weights learned from
// its other half. Weights learned from other folds would flatter the estimate, because this fold's labels
// went into their features.
//
// Each part was kept because `fill` is at least 1% less accurate without it, over a suite of 16 tables: both
// classifiers, the kernel's tuning, far spreading, the priors and learning the weights. Tuning the linear
// classifier, or repeating the folds of tuning, gains less. The final cut's edges stay as the paper's model,
// and near spreading because version 1's models have it.
#pragma once

#include <deque>
#include <optional>

#include "base/steps.hpp"
#include "tasks/fill/stacking.hpp"

namespace arcut::filling {

struct ClassifierSettings {
  FeatureKind features;
  double c;  // the SVM's C, 1 / (λ × rows), which carries over between numbers of rows
  ScalingKind scaling = ScalingKind::kNone;
  double gamma = 1;
};

class ColumnLearner {
 public:
  // The arguments must outlive it.
  ColumnLearner(const View& view, const Question& question, const Groups& groups, const FillOptions& options);

  // Steps 1 and 2, and then steps 3 and 4. Each adds at most `share` to the progress.
  Steps<> validate(Progress& progress, double share);
  Steps<FilledColumn> fill(Progress& progress, double share);

  // Once validated. Empty if there are too few labels to hide any.
  BrierScores brier_scores() const;

  // Once filled.
  Matrix<double> probabilities() const;  // empty if there are too few labels to hide any
  Game game(std::size_t of_class) const;
  PottsGame potts_game() const;

 private:
  using Rows = std::vector<std::size_t>;

  ClassNumbers known_without(const Rows& hidden) const;
  HiddenNodes hidden_nodes(const Evidence& evidence, const Rows& rows) const;
  std::vector<HiddenNodes> hidden_folds() const;
  Dataset examples(FeatureMatrix features, const Rows& rows) const;

  Steps<ClassifierSettings> choose_kernel(Rows hidden, std::size_t most_rows) const;
  Steps<MultiLabelModel> train_classifier(ClassifierSettings settings, Rows rows) const;
  Steps<Evidence> gather_evidence(ClassifierSettings kernel, Rows hidden) const;
  void guess(const Evidence& evidence, const Rows& fold);

  const View& view_;
  const Question& question_;
  const Groups& groups_;
  const FillOptions& options_;
  FillFeatures classifiers_;
  bool tuned_;
  std::vector<Rows> folds_;
  std::deque<Evidence> evidence_;  // of each fold, and last of the whole table

  // The rows of the folds, their true classes, and the guesses that were made while they were hidden.
  Rows hidden_rows_;
  ClassNumbers truths_;
  ClassNumbers guesses_;
  Matrix<float> hidden_levels_;

  SharedWeights weights_;
  Matrix<float> levels_;  // of every row, in the final cut
};

}  // namespace arcut::filling
