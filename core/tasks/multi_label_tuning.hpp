// Chooses the settings that the options leave open, by cross-validation on the training rows.
//
// A candidate is a scaling with linear features or a kernel width. Each is tried along a path of falling λ,
// every fit starting from the last, until its validation error turns upwards.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "arcut/tasks/folds.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "learn/representation.hpp"
#include "tasks/label_graph.hpp"

namespace arcut {

class MultiLabelTuner {
 public:
  // Few rows are dealt into folds up to `repeats` times.
  MultiLabelTuner(const Dataset& data, bool sparse, MultiLabelOptions options, std::size_t repeats = 3);

  void step();
  bool done() const { return !trying_; }
  double fraction() const;
  MultiLabelSettings chosen() const;
  double chosen_c() const { return best(std::nullopt)->c; }

 private:
  struct Trial {
    MultiLabelSettings settings;
    double c = 0;  // the SVM's C, 1 / (λ × rows), which carries over from a fold to all rows
    double error = 0;
  };

  std::optional<MultiLabelSettings> next_candidate() const;
  const Trial* best(std::optional<FeatureKind> kind) const;
  void start_candidate();
  void start_fits();
  void finish_fits();
  double validation_error(const LabelLearner& learner, const Fold& fold) const;

  MultiLabelOptions options_;
  bool sparse_;
  std::size_t all_rows_;
  std::vector<ScalingKind> scalings_;
  Dataset sample_;
  LabelGraph graph_;
  LabelMatrix given_;
  std::vector<Fold> folds_;
  std::vector<Trial> trials_;  // the best of each finished candidate

  std::optional<MultiLabelSettings> trying_;
  std::optional<Representation> representation_;
  std::vector<std::unique_ptr<LabelLearner>> learners_;
  std::vector<Trial> path_;
  double c_ = 0;  // being tried
};

}  // namespace arcut
