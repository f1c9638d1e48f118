// The features that weights per label are learned on, and the way back from those weights to a model.
#pragma once

#include <optional>

#include "arcut/tasks/multi_label.hpp"
#include "features/gaussian_features.hpp"
#include "learn/dual_ascent/dual_ascent.hpp"

namespace arcut {

class Representation {
 public:
  // Reads the kind of features, the scaling and γ from the settings, and the landmarks from the options.
  Representation(FeatureMatrix raw, bool sparse, const MultiLabelSettings& settings,
                 const MultiLabelOptions& options);

  void step();
  bool done() const { return done_; }

  const FeatureMatrix& features() const { return features_; }

  // Sets the model's scaling and landmarks.
  void describe(MultiLabelModel& model) const;

  // Turns weights on these features into weights on the model's scaled columns or landmarks.
  LinearWeights express(LinearWeights learned) const;

 private:
  ParallelFor parallel_;
  std::size_t raw_columns_;
  std::vector<std::uint32_t> used_columns_;  // of sparse rows, where most are empty; only these are worked on
  Scaling scaling_;
  std::optional<GaussianFeatures> gaussian_;
  Scaling gaussian_scaling_;
  FeatureMatrix features_;
  bool done_ = false;
};

// x · weights + intercepts for the chosen rows.
Matrix<float> linear_terms(const FeatureMatrix& features, std::span<const std::size_t> rows,
                           const Matrix<float>& weights, std::span<const float> intercepts);

// The features that the model's weights are on: the scaled columns, or their kernel with each landmark.
FeatureMatrix model_features(const MultiLabelModel& model, FeatureMatrix rows);

// The kernel between each row and each landmark.
FeatureMatrix kernel_values(const MultiLabelModel& model, const FeatureMatrix& scaled_rows);

}  // namespace arcut
