// Chooses the settings that the options leave open, by cross-validation on the training rows.
//
// The candidates for the features are each scaling with linear features, then with a kernel, then other
// widths while they keep helping. They are compared by the log loss of a logistic regression on them, which
// tells features apart even where a class is rare. The game's own λ is then chosen on the winner. If no
// probabilities are wanted, the candidates are compared by the cost of the game's errors.
//
// A path cross-validates one set of features under falling regularisation. Every fit starts from the last,
// and the path ends when its held-out loss turns upwards. Regularisation is given as an SVM's C = 1 / (λ ×
// rows), which carries over from a fold to all the rows.
#pragma once

#include <memory>
#include <vector>

#include "arcut/scoring/folds.hpp"
#include "base/steps.hpp"
#include "tasks/tables/examples.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut {

// The rows are dealt into this many folds. A path may be given the folds of several such deals.
inline constexpr std::size_t kFoldsPerDeal = 4;

// A simpler setting, tried earlier, gives way only to a loss this much lower.
inline constexpr double kClearlyBetter = 0.998;

struct LogisticTrial {
  double c = 0;
  double log_loss = 0;  // of the held-out rows, once calibrated
  Calibration calibration;
};

// With `only_c`, the path has that one point.
Steps<LogisticTrial> logistic_path(const Examples& examples, std::span<const Fold> folds,
                                   const MultiLabelOptions& options, std::optional<double> only_c = {});

struct GameTrial {
  double c = 0;
  double cost = 0;  // of the errors on the held-out rows
};

// The fits have no edges, which move the cost too little to be worth their time here.
Steps<GameTrial> game_path(const Examples& examples, std::span<const Fold> folds,
                           const MultiLabelOptions& options, std::optional<double> only_c = {});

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
