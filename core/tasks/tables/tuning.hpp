// Chooses the settings that the options leave open, by cross-validation on the training rows.
//
// The candidates for the features are each scaling with linear features, then with a kernel, then other
// widths while they keep helping. They are compared by the log loss of a logistic regression on them, which
// tells features apart even where a class is rare. The game's own λ is then chosen on the winner. If no
// probabilities are wanted, the candidates are compared by the cost of the game's errors.
#pragma once

#include <memory>

#include "tasks/tables/paths.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut {

struct TableToTune {
  const Dataset& data;
  const LabelMatrix& outcomes;  // the labels that probabilities are fitted to; usually the data's own
  bool sparse = false;
  std::size_t repeats = 3;  // few rows are dealt into folds up to this many times
};

struct Tuned {
  MultiLabelSettings settings;
  GameTrial game;
  LogisticTrial logistic;
  std::unique_ptr<Representation> representation;  // of all the rows, if tuning has made it already
};

// Sets `fraction` to an estimate of the share of its work that is done.
Steps<Tuned> tune(TableToTune table, MultiLabelOptions options, double& fraction);

}  // namespace arcut
