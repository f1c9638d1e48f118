// The features that weights per label are learned on, and the way back from those weights to a model.
#pragma once

#include <optional>

#include "arcut/tasks/multi_label.hpp"
#include "features/gaussian_features.hpp"
#include "learn/label_learner.hpp"

namespace arcut {

class Representation {
 public:
  // Reads the kind of features, the scaling and γ from the settings, and the landmarks from the options.
  Representation(FeatureMatrix raw, bool sparse, const MultiLabelSettings& settings,
                 const MultiLabelOptions& options);

  void step(const ParallelFor& parallel);
  bool done() const { return done_; }

  const FeatureMatrix& features() const { return features_; }

  // Sets the model's scaling, landmarks, weights, intercepts and edges.
  void express(LabelWeights learned, MultiLabelModel& model) const;

 private:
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

// The model's unary terms for rows that its scaling has been applied to.
Matrix<float> unary_terms(const MultiLabelModel& model, const FeatureMatrix& scaled_rows);

// The kernel between each row and each landmark.
FeatureMatrix kernel_values(const MultiLabelModel& model, const FeatureMatrix& scaled_rows);

}  // namespace arcut
