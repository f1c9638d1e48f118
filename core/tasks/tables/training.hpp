// Trains a table's model: it tunes, fits the logistic regression behind the probabilities, and then the game.
#pragma once

#include <optional>

#include "tasks/tables/tuning.hpp"

namespace arcut {

class TableTraining {
 public:
  // The probabilities are fitted to `outcomes`, if there are any, in place of the data's own labels. Every
  // row must then have a label.
  TableTraining(Dataset data, MultiLabelOptions options, LabelMatrix outcomes = {});
  TableTraining(const TableTraining&) = delete;  // its steps point to it
  TableTraining& operator=(const TableTraining&) = delete;

  void step() { steps_.step(); }
  bool done() const { return progress_.stage == Progress::Stage::kDone; }
  const Progress& progress() const { return progress_; }

  // The model so far. Throws Error while the stage is still kTuning.
  MultiLabelModel model() const;

 private:
  Steps<> run();
  Steps<LogisticWeights> fit_logistic(const LabelMatrix& outcomes) const;

  Dataset data_;
  MultiLabelOptions options_;
  LabelMatrix outcomes_;
  LabelGraph graph_;
  Tuned tuned_;
  std::optional<LogisticWeights> logistic_;
  std::optional<Examples> examples_;
  std::optional<DualAscent> learner_;
  Progress progress_;
  Steps<> steps_ = run();
};

}  // namespace arcut
