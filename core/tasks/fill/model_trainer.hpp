// Trains an ordinary classifier on a filled table.
//
// Filled classes are a smooth function of the features, so a classifier foretells them far better than it
// does true ones, and the probabilities that training calibrates on them are too sure. They are calibrated
// again, on held-out levels against the given classes and, for a filled row, classes drawn from its own
// calibrated probabilities.
#pragma once

#include <optional>

#include "arcut/scoring/folds.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/multi_label.hpp"

namespace arcut::filling {

class ModelTrainer {
 public:
  // Each column has its probabilities, or else the model gets none.
  ModelTrainer(const ClassData& data, std::vector<FilledColumn> columns, const FillOptions& options);

  void step();
  bool done() const { return !trainer_; }
  double fraction() const { return model_ ? 1 : trainer_->progress().fraction; }

  // Once done.
  const MultiLabelModel& model() const { return *model_; }

 private:
  void plan_folds();
  void hold_out(const MultiLabelModel& fitted, std::span<const std::size_t> rows);

  std::vector<FilledColumn> columns_;
  Dataset filled_;
  MultiLabelOptions options_;
  std::optional<MultiLabelTrainer> trainer_;  // of the model, and then of each fold
  std::optional<MultiLabelModel> model_;
  std::vector<Fold> folds_;  // still to do
  Matrix<float> levels_;
  LabelMatrix drawn_;
};

}  // namespace arcut::filling
