#include <algorithm>
#include <utility>

#include "features/scaling.hpp"
#include "methods.hpp"

namespace arcut::paper {

Problem standardised(Problem problem) {
  const bool sparse = problem.train.sparse();
  const Scaling scaling =
      fit_scaling(problem.train, sparse ? ScalingKind::kNone : ScalingKind::kStandard, sparse);
  problem.train = scaled(std::move(problem.train), scaling);
  problem.test = scaled(std::move(problem.test), scaling);
  return problem;
}

double hamming_loss(const LabelMatrix& predicted, const LabelMatrix& truth) {
  double wrong = 0;
  for (std::size_t k = 0; k < truth.values.size(); ++k)
    wrong += predicted.values[k] != truth.values[k] ? 1 : 0;
  return wrong / static_cast<double>(truth.values.size());
}

void choose_classes(std::span<const Target> targets, const Matrix<float>& scores, LabelMatrix& labels) {
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kClasses) return;
    for (std::size_t r = 0; r < labels.rows; ++r) {
      const auto own = scores.row(r).subspan(first, target.width());
      const auto highest = std::max_element(own.begin(), own.end()) - own.begin();
      target.set_class(static_cast<int>(highest), labels.row(r).subspan(first, target.width()));
    }
  });
}

LabelMatrix constant_predictor(const Problem& problem) {
  const LabelMatrix& y = problem.labels;
  LabelMatrix predicted(problem.test.rows, y.columns);
  Matrix<float> counts(predicted.rows, predicted.columns);
  for (std::size_t label = 0; label < y.columns; ++label) {
    std::size_t positives = 0;
    for (std::size_t r = 0; r < y.rows; ++r) positives += y(r, label) == 1 ? 1 : 0;
    for (std::size_t r = 0; r < predicted.rows; ++r) {
      predicted(r, label) = 2 * positives > y.rows ? 1 : 0;
      counts(r, label) = static_cast<float>(positives);
    }
  }
  choose_classes(problem.targets, counts, predicted);
  return predicted;
}

}  // namespace arcut::paper
