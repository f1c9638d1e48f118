#pragma once

#include "arcut/game/game.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/learn/training.hpp"

namespace arcut {

struct GraphModel {
  static constexpr std::string_view kKind = "graph";

  Loss loss = Loss::kArc;
  Costs costs;
  double lambda = 0;
  double mu = 0;
  LabelNoise label_noise;  // that training corrected for
  Convergence convergence;

  SharedWeights weights;  // on features in the user's units
  double intercept = 0;
  Label majority = 0;  // the constant predictor

  // Throws Error unless the weights make a game.
  void validate() const;

  ARCUT_FIELDS(loss, costs, lambda, mu, label_noise, convergence, weights, intercept, majority)
};

}  // namespace arcut
