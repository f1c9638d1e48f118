// The per-class ARC classifiers whose scores are node features.
#pragma once

#include <optional>
#include <span>

#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "tasks/fill/evidence.hpp"

namespace arcut::filling {

// One kind of classifier, whose settings serve every fold and the final fit.
class Classifier {
 public:
  Classifier(FeatureKind kind, const FillOptions& options);

  // Empty where the settings are given, or the labels too few to tell settings apart.
  std::optional<MultiLabelTrainer> tuner(const FeatureMatrix& features, std::span<const int> known,
                                         std::size_t classes) const;
  void adopt(const MultiLabelModel& tuned, std::span<const int> known);

  MultiLabelTrainer trainer(const FeatureMatrix& features, const TableGraph& graph,
                            std::span<const int> known, std::size_t classes) const;

 private:
  MultiLabelOptions options_;
  MultiLabelSettings settings_;
  double softness_;  // 1 / (λ × rows), which carries over between numbers of rows
};

std::vector<std::size_t> labelled_in(std::span<const int> known);

}  // namespace arcut::filling
