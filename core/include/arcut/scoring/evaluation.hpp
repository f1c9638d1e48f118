#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// How well one 0/1 label was predicted.
struct LabelScore {
  std::string name;
  std::string positive;    // of a two-valued target: the class that counts as 1
  std::size_t scored = 0;  // cells that have an answer and were not given
  std::size_t positives = 0;
  std::size_t predicted = 0;
  double hamming = 0;
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::optional<double> auc;  // of the probabilities, or else of the levels; absent where one class is

  ARCUT_FIELDS(name, positive, scored, positives, predicted, hamming, precision, recall, f1, auc)
};

// Of a target that has one class a row.
struct TargetScore {
  std::string name;
  std::vector<std::string> classes;
  std::size_t scored = 0;
  double error = 0;           // the share of wrong rows
  double constant_error = 0;  // the same for always answering the commonest class in training
  // A row for each true class and a column for each answer; empty past kMaxConfusionClasses. Rows of a class
  // that training never saw are wrong, and not in it.
  Matrix<std::uint32_t> confusion;

  ARCUT_FIELDS(name, classes, scored, error, constant_error, confusion)
};

// Losses are means over the scored answers: those that the data has and that were not given. A row has one
// answer for each tag and each other target.
struct Evaluation {
  std::size_t examples = 0;
  std::size_t scored = 0;
  double hamming = 0;
  double constant_hamming = 0;  // of always predicting each label's majority in training
  double expected_hamming = 0;  // of the predictor's strategy p
  double expected_cost = 0;     // the same at the model's costs
  double bound = 0;             // the training loss; it bounds expected_cost. NaN for a fill model
  // The squared error of the probabilities, summed over a target's classes if it has more than two.
  std::optional<double> brier;
  double subset_accuracy = 0;
  double micro_f1 = 0;
  double macro_f1 = 0;  // over the labels that occur or are predicted
  std::vector<LabelScore> labels;

  // Over the targets that have one class a row, if there are any.
  std::optional<double> error;
  std::optional<double> constant_error;
  std::vector<TargetScore> targets;

  ARCUT_FIELDS(examples, scored, hamming, constant_hamming, expected_hamming, expected_cost, bound, brier,
               subset_accuracy, micro_f1, macro_f1, labels, error, constant_error, targets)
};

// The mean over several evaluations of the same labels, weighted by their sizes; counts add up.
Evaluation pool(std::span<const Evaluation> parts);

}  // namespace arcut
