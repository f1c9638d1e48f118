#include "learn/labelled_loss.hpp"

#include <cmath>

namespace arcut {

double LabelledLoss::error(std::span<const int> said) const {
  double wrong = 0;
  for (std::size_t node = 0; node < recorded.size(); ++node) {
    if (said[node] != recorded[node]) ++wrong;
  }
  return wrong / static_cast<double>(recorded.size());
}

bool LabelledLoss::beats(std::span<const int> said, std::span<const int> other, const LabelNoise& noise,
                         double standard_errors) const {
  // An unbiased estimate of what an answer costs on the true label.
  const auto cost = [&](int answer, int label) {
    if (classes > 2) return 1 - noise.among(classes).corrected(label == answer ? 1 : 0);
    const double truth = noise.corrected(label);
    return answer == 1 ? costs.false_alarm * (1 - truth) : costs.miss * truth;
  };
  double gain = 0;
  double squares = 0;
  for (std::size_t node = 0; node < recorded.size(); ++node) {
    const double saved = cost(other[node], recorded[node]) - cost(said[node], recorded[node]);
    gain += saved;
    squares += saved * saved;
  }
  return gain > standard_errors * std::sqrt(squares);
}

}  // namespace arcut
