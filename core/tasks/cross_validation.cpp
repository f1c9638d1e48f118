#include "arcut/tasks/cross_validation.hpp"

#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/random.hpp"

namespace arcut {

std::vector<Fold> make_folds(std::size_t rows, std::size_t count, std::uint64_t seed) {
  if (count < 2 || count > rows) {
    throw Error("cannot make " + std::to_string(count) + " folds of " + std::to_string(rows) +
                " rows: it takes at least 2 folds, and a row for each");
  }
  const std::vector<std::size_t> place = Random(seed).permutation(rows);
  std::vector<Fold> folds(count);
  for (std::size_t fold = 0; fold < count; ++fold) {
    for (std::size_t row = 0; row < rows; ++row) {
      (place[row] % count == fold ? folds[fold].test : folds[fold].train).push_back(row);
    }
  }
  return folds;
}

CrossValidation::CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds)
    : data_(labelled_rows(std::move(data))),
      options_(std::move(options)),
      folds_(make_folds(data_.labels.rows, folds, options_.seed)) {}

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
