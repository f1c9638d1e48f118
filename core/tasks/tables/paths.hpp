// Cross-validates one set of features along a path of falling regularisation. Every fit starts from the last,
// and the path ends when its held-out score turns upwards.
//
// Regularisation is given as an SVM's C = 1 / (λ × rows), which carries over from a fold to all the rows.
#pragma once

#include <vector>

#include "arcut/scoring/folds.hpp"
#include "base/steps.hpp"
#include "tasks/tables/examples.hpp"

namespace arcut {

// The rows are dealt into this many folds. A path may be given the folds of several such deals.
inline constexpr std::size_t kFoldsPerDeal = 4;

// A simpler setting, tried earlier, gives way only to a score this much lower.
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

}  // namespace arcut
