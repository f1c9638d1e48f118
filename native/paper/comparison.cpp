#include "comparison.hpp"

#include <cmath>

namespace arcut::paper {

void FoldScore::add(const Evaluation& example) {
  const auto answers = static_cast<double>(example.scored);
  if (answers > 0) examples.push_back({std::round(example.hamming * answers), answers});
}

double FoldScore::scored() const {
  double sum = 0;
  for (const ExampleScore& example : examples) sum += example.scored;
  return sum;
}

double FoldScore::loss() const {
  double wrong = 0;
  for (const ExampleScore& example : examples) wrong += example.wrong;
  return wrong / scored();
}

// The answers of one example rise and fall together, so examples are the units: a cluster standard error.
Difference paired_difference(const MethodResult& result, const MethodResult& base) {
  const auto folds = static_cast<double>(base.folds.size());
  Difference difference;
  for (std::size_t f = 0; f < base.folds.size(); ++f)
    difference.mean += (result.folds[f].loss() - base.folds[f].loss()) / folds;

  double squares = 0;
  double examples = 0;
  for (std::size_t f = 0; f < base.folds.size(); ++f) {
    const double weight = 1 / (folds * base.folds[f].scored());
    for (std::size_t k = 0; k < base.folds[f].examples.size(); ++k) {
      const auto [wrong, scored] = base.folds[f].examples[k];
      const double residual = result.folds[f].examples[k].wrong - wrong - difference.mean * scored;
      squares += std::pow(weight * residual, 2);
      ++examples;
    }
  }
  if (examples > 1) difference.standard_error = std::sqrt(squares * examples / (examples - 1));
  return difference;
}

}  // namespace arcut::paper
