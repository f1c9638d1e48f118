// The ARC classifiers, of each class against the rest, whose scores are node features.
#pragma once

#include <optional>
#include <span>

#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "tasks/fill/evidence.hpp"

namespace arcut::filling {

struct ClassifierSettings {
  FeatureKind features;
  double c;  // the SVM's C, 1 / (λ × rows), which carries over between numbers of rows
  ScalingKind scaling = ScalingKind::kNone;  // none until it is tuned
  double gamma = 1;
};

// Untuned, the two differ on purpose: the small C suits noisy labels, and the large one clean labels.
inline constexpr ClassifierSettings kUntunedLinear{FeatureKind::kLinear, 1.6};
inline constexpr ClassifierSettings kUntunedKernel{FeatureKind::kKernel, 8};

// Chooses a kernel classifier's settings by cross-validation on some known rows, in short steps.
class KernelTuner {
 public:
  KernelTuner(const FeatureMatrix& features, std::span<const int> known, std::size_t classes,
              std::size_t most_rows, const FillOptions& options);

  // Gives the settings once they are chosen.
  std::optional<ClassifierSettings> step();

 private:
  std::vector<std::size_t> rows_;
  MultiLabelTrainer trainer_;
};

MultiLabelTrainer classifier_trainer(const ClassifierSettings& settings, const FeatureMatrix& features,
                                     const TableGraph& graph, std::span<const int> known, std::size_t classes,
                                     const FillOptions& options);

std::vector<std::size_t> labelled_in(std::span<const int> known);

}  // namespace arcut::filling
