#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arcut/dataset.hpp"
#include "arcut/features/scaling.hpp"
#include "arcut/game/game.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/scoring/calibration.hpp"

namespace arcut {

// Whether the weights are on the scaled columns, or on their Gaussian kernel with landmarks.
enum class FeatureKind : std::uint8_t { kLinear, kKernel };

constexpr std::array<std::string_view, 2> names_of(FeatureKind /*kind*/) {
  return {"linear", "kernel"};
}

// The edges between labels: none, a weight for each pair, or shared weights on word vectors.
enum class EdgeKind : std::uint8_t { kNone, kPairs, kVectors };

constexpr std::array<std::string_view, 3> names_of(EdgeKind /*kind*/) {
  return {"none", "pairs", "vectors"};
}

// What training chose or was told.
struct MultiLabelSettings {
  FeatureKind features = FeatureKind::kLinear;
  ScalingKind scaling = ScalingKind::kStandard;
  EdgeKind edges = EdgeKind::kPairs;
  double lambda = 0;
  double mu = 0;
  double gamma = 0;  // kernel: exp(−γ ‖x − landmark‖²) on scaled rows
  double given = 0;  // the share of each row's labels that training gave away
  LabelNoise label_noise;
  bool corrected =
      false;  // whether the loss allows for that noise; in version 2, at times only probabilities did

  ARCUT_FIELDS(features, scaling, edges, lambda, mu, gamma, given, label_noise, corrected)
};

// What each given label adds to the others' unary terms: (its value − its share of 1s) × its row of weights.
// Unlike an edge, this can push either way.
struct GivenWeights {
  std::vector<float> shares;
  Matrix<float> weights;

  ARCUT_FIELDS(shares, weights)
};

// The logistic regression behind the probabilities, on the same features as the game's weights.
struct LogisticWeights {
  Matrix<float> weights;
  std::vector<float> intercepts;
  std::optional<GivenWeights> given;

  ARCUT_FIELDS(weights, intercepts, given)
};

// A trained model for tables, with all that it needs to read and answer new rows.
struct MultiLabelModel {
  static constexpr std::string_view kKind = "multi-label";

  Schema schema;
  Loss loss = Loss::kArc;
  Costs costs;
  MultiLabelSettings settings;
  Convergence convergence;

  Scaling scaling;
  FeatureMatrix landmarks;  // kernel: points among the scaled training rows
  Matrix<float> weights;    // a row for each feature or landmark, a column for each label
  std::vector<float> intercepts;
  std::vector<Edge> edges;            // between labels
  Labelling majority;                 // the constant predictor
  std::optional<GivenWeights> given;  // for completion
  std::optional<LogisticWeights> logistic;
  Calibration
      calibration;  // of its logits, or in version 2 of the levels; empty if there are no probabilities
  bool class_games = false;  // whether a target's classes play one game; in version 1 each played the rest

  // Throws Error unless the parts fit together.
  void validate() const;

  ARCUT_FIELDS(schema, loss, costs, settings, convergence, scaling, landmarks, weights, intercepts, edges,
               majority, given, logistic, calibration, class_games)
};

}  // namespace arcut
