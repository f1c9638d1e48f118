#pragma once

#include <optional>

#include "arcut/game/game.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/learn/training.hpp"

namespace arcut {

// Learned weights for graphs. A unary is the node's features times their weights, plus the intercept. An
// edge's weight is its features times theirs.
struct GraphModel {
  static constexpr std::string_view kKind = "graph";

  struct Classes {
    std::vector<double> intercepts;  // one a class
    // One set of node weights, over features that come for each class. Otherwise a set for each, in turn.
    bool shared = false;

    ARCUT_FIELDS(intercepts, shared)
  };

  Loss loss = Loss::kArc;
  Costs costs;
  double lambda = 0;
  double mu = 0;
  LabelNoise label_noise;      // that training corrected for, or else in both rates the share that it mended
  std::optional<bool> mended;  // true if it mended labels
  Convergence convergence;

  SharedWeights weights;  // on features in the user's units
  double intercept = 0;
  Label majority = 0;              // the constant predictor
  std::optional<Classes> classes;  // where there are more than two; `intercept` is then 0

  // The number of classes, which is at least 2.
  std::size_t class_count() const { return classes ? classes->intercepts.size() : 2; }

  // In one set of weights.
  std::size_t node_features() const {
    return weights.node.size() / (classes && !classes->shared ? class_count() : 1);
  }

  // Throws Error unless the weights make a game.
  void validate() const;

  ARCUT_FIELDS(loss, costs, lambda, mu, label_noise, mended, convergence, weights, intercept, majority,
               classes)
};

}  // namespace arcut
