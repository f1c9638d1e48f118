#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

struct LabelScore {
  std::string name;
  std::size_t scored = 0;  // cells that have an answer and were not given
  std::size_t positives = 0;
  std::size_t predicted = 0;
  double hamming = 0;
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::optional<double> auc;  // of the levels r; absent where one class is
};

// Losses are means over the scored nodes: those that have an answer and were not given.
struct Evaluation {
  std::size_t examples = 0;
  std::size_t scored = 0;
  double hamming = 0;
  double constant_hamming = 0;  // of always predicting each label's majority in training
  double expected_hamming = 0;  // of the predictor's strategy p
  double expected_cost = 0;     // the same at the model's costs
  double bound = 0;             // the training loss; it bounds expected_cost
  double subset_accuracy = 0;
  double micro_f1 = 0;
  double macro_f1 = 0;  // over the labels that occur or are predicted
  std::vector<LabelScore> labels;
};

// The mean over several evaluations of the same labels, weighted by their sizes; counts add up.
Evaluation pool(std::span<const Evaluation> parts);

}  // namespace arcut
