#include "arcut/tasks/cross_validation.hpp"

namespace arcut {

CrossValidation::CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds)
    : data_(labelled_rows(std::move(data))),
      options_(std::move(options)),
      folds_(make_folds(data_.features, folds, options_.seed)) {}

void CrossValidation::step() {
  if (done()) return;
  const Fold& fold = folds_[results_.size()];
  if (!trainer_) trainer_.emplace(data_.select(fold.train), options_);
  trainer_->step();
  if (!trainer_->done()) return;
  const MultiLabelModel model = trainer_->model();
  trainer_.reset();
  const Dataset test = data_.select(fold.test);
  const LabelMatrix given = options_.given > 0
                                ? reveal(test.labels, options_.given, options_.seed, test.schema.targets)
                                : LabelMatrix();
  results_.push_back({evaluate(model, test, given, options_.parallel), model.settings, model.convergence});
}

double CrossValidation::fraction() const {
  return (static_cast<double>(results_.size()) + (trainer_ ? trainer_->progress().fraction : 0)) /
         static_cast<double>(folds_.size());
}

Evaluation CrossValidation::pooled() const {
  std::vector<Evaluation> parts;
  for (const FoldResult& result : results_) parts.push_back(result.evaluation);
  return pool(parts);
}

}  // namespace arcut
