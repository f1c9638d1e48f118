// Chooses the settings that the options leave open, by cross-validation on the training rows.
//
// First come the candidates for the features: each scaling with linear ones, then with a kernel, then other
// widths while they keep helping. The winner is tried again with labels given, if they will be, and last with
// the correction for the rate of wrong labels that its held-out answers suggest.
#pragma once

#include <optional>
#include <vector>

#include "tasks/tables/lambda_path.hpp"

namespace arcut {

class MultiLabelTuner {
 public:
  // Few rows are dealt into folds up to `repeats` times.
  MultiLabelTuner(const Dataset& data, bool sparse, const MultiLabelOptions& options,
                  std::size_t repeats = 3);
  MultiLabelTuner(const MultiLabelTuner&) = delete;  // the path points into it
  MultiLabelTuner& operator=(const MultiLabelTuner&) = delete;

  void step();
  bool done() const { return stage_ == Stage::kDone; }
  double fraction() const;

  // Once done.
  MultiLabelSettings chosen() const;
  double chosen_c() const { return winner_.c; }
  Calibration calibration() const;  // empty if there was nothing to choose

 private:
  enum class Stage : std::uint8_t { kFeatures, kCompletion, kNoise, kDone };

  std::optional<MultiLabelSettings> next_features() const;
  std::optional<MultiLabelSettings> next_candidate();
  const Trial* best(std::optional<FeatureKind> kind) const;
  void record(Trial trial);

  TuningData data_;
  std::vector<ScalingKind> scalings_;
  Stage stage_ = Stage::kFeatures;
  std::vector<Trial> trials_;  // of the features
  Trial winner_;
  std::optional<LambdaPath> path_;
  std::size_t finished_paths_ = 0;
};

}  // namespace arcut
