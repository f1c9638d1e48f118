#include "arcut/tasks/cross_validation.hpp"

#include <memory>

namespace arcut {
namespace {

// Steps a trainer, and then hands its model to `score`.
template <class Trainer, class Score>
CrossValidation::Run run_of(Trainer trainer, Score score) {
  return [shared = std::make_shared<Trainer>(std::move(trainer)), score](double& fraction) {
    shared->step();
    fraction = shared->progress().fraction;
    return shared->done() ? std::optional(score(shared->model())) : std::nullopt;
  };
}

}  // namespace

CrossValidation::CrossValidation(Dataset data, MultiLabelOptions options, std::size_t folds) {
  const auto rows = std::make_shared<const Dataset>(labelled_rows(std::move(data)));
  folds_ = make_folds(rows->features, folds, options.seed);
  start_ = [rows, options = std::move(options)](const Fold& fold) {
    const auto score = [test = rows->select(fold.test), options](const MultiLabelModel& model) {
      LabelMatrix given;
      if (options.given > 0) given = reveal(test.labels, options.given, options.seed, test.schema.targets);
      return FoldResult{evaluate(model, test, given, options.parallel), model.settings, model.convergence};
    };
    return run_of(MultiLabelTrainer(rows->select(fold.train), options), score);
  };
}

CrossValidation::CrossValidation(std::vector<GraphExample> examples, GraphOptions options, std::size_t folds,
                                 std::uint64_t seed)
    : folds_(make_folds(examples, folds, seed)) {
  start_ = [examples = std::move(examples), options = std::move(options)](const Fold& fold) {
    const auto select = [&](const std::vector<std::size_t>& chosen) {
      std::vector<GraphExample> part;
      for (const std::size_t k : chosen) part.push_back(examples[k]);
      return part;
    };
    const auto score = [test = select(fold.test), options](const GraphModel& model) {
      return FoldResult{evaluate(model, test, options.parallel),
                        {.lambda = model.lambda, .mu = model.mu, .label_noise = model.label_noise},
                        model.convergence};
    };
    return run_of(GraphTrainer(select(fold.train), options), score);
  };
}

void CrossValidation::step() {
  if (done()) return;
  if (!run_) run_ = start_(folds_[results_.size()]);
  std::optional<FoldResult> result = run_(fold_fraction_);
  if (!result) return;
  results_.push_back(std::move(*result));
  run_ = nullptr;
  fold_fraction_ = 0;
}

double CrossValidation::fraction() const {
  return (static_cast<double>(results_.size()) + fold_fraction_) / static_cast<double>(folds_.size());
}

Evaluation CrossValidation::pooled() const {
  std::vector<Evaluation> parts;
  for (const FoldResult& result : results_) parts.push_back(result.evaluation);
  return pool(parts);
}

}  // namespace arcut
