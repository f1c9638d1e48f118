// What tuning reads from the levels of rows that a fit did not see.
#pragma once

#include <vector>

#include "arcut/tasks/multi_label.hpp"

namespace arcut {

struct HeldOut {
  Matrix<float> levels;
  LabelMatrix labels;  // as recorded; blank where they were given
};

class Validator {
 public:
  Validator(std::span<const Target> targets, const MultiLabelOptions& options, std::size_t rows);

  // The cost of the errors, where an answer near its threshold counts in part: plain counts are too noisy.
  // With `noise`, it estimates their cost against the true labels.
  double error(const HeldOut& held_out, LabelNoise noise) const;

  // By how many standard errors the first has the lower error, row for row.
  double lead(const HeldOut& first, const HeldOut& second, LabelNoise noise) const;

  // The firmest answers are almost never wrong, so where they disagree with the labels, the labels are.
  // These are the anchor points of Liu and Tao (IEEE TPAMI 2016). Gives an even rate, which may be 0.
  LabelNoise estimate_noise(const HeldOut& held_out) const;

 private:
  std::vector<double> row_errors(const HeldOut& held_out, LabelNoise noise) const;
  double repeats(const HeldOut& held_out) const;
  double highest_rate(const LabelMatrix& labels) const;

  std::vector<Target> targets_;  // with their tags apart
  Costs costs_;
  double threshold_;
  std::size_t rows_;
};

}  // namespace arcut
