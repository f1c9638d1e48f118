// The ARC classifiers whose scores are node features.
#pragma once

#include <span>

#include "arcut/tasks/fill.hpp"
#include "tasks/fill/evidence.hpp"
#include "tasks/tables/tuning.hpp"

namespace arcut::filling {

struct ClassifierSettings {
  FeatureKind features;
  double c;  // the SVM's C, 1 / (λ × rows), which carries over between numbers of rows
  ScalingKind scaling = ScalingKind::kNone;
  double gamma = 1;
};

// Untuned, the two differ on purpose: the small C suits noisy labels, and the large one clean labels.
inline constexpr ClassifierSettings kUntunedLinear{FeatureKind::kLinear, 1.6};
inline constexpr ClassifierSettings kUntunedKernel{FeatureKind::kKernel, 8};

// Chooses a kernel classifier's settings by cross-validation on some rows.
Steps<ClassifierSettings> tune_kernel(const FeatureMatrix& features, const ClassColumn& target,
                                      const Groups& groups, std::vector<std::size_t> rows,
                                      std::optional<ScalingKind> scaling, const FillOptions& options);

MultiLabelTrainer classifier_trainer(const ClassifierSettings& settings, const FeatureMatrix& features,
                                     const TableGraph& graph, std::span<const int> known,
                                     const std::vector<std::string>& classes, const FillOptions& options);

std::vector<std::size_t> labelled_in(std::span<const int> known);

}  // namespace arcut::filling
