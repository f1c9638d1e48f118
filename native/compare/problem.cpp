#include <algorithm>
#include <cmath>
#include <vector>

#include "methods.hpp"

namespace arcut::compare {
namespace {

struct ColumnSums {
  double sum = 0;
  double missing = 0;
  double squared_deviations = 0;
  bool binary = true;
};

// Calls visit(column, value) on each stored value.
template <class Visit>
void for_each_value(FeatureMatrix& x, const Visit& visit) {
  for (std::size_t k = 0; k < x.values.size(); ++k)
    visit(x.sparse() ? x.indices[k] : k % x.columns, x.values[k]);
}

}  // namespace

Problem standardised(Problem problem) {
  const auto rows = static_cast<double>(problem.train.rows);
  const auto in_both = [&](const auto& visit) {
    for_each_value(problem.train, visit);
    for_each_value(problem.test, visit);
  };
  std::vector<ColumnSums> columns(problem.train.columns);
  for_each_value(problem.train, [&](std::size_t c, float value) {
    (std::isnan(value) ? columns[c].missing : columns[c].sum) += std::isnan(value) ? 1 : value;
    columns[c].binary = columns[c].binary && (value == 0 || value == 1 || std::isnan(value));
  });
  const auto mean = [&](std::size_t c) { return columns[c].sum / std::max(1.0, rows - columns[c].missing); };
  in_both(
      [&](std::size_t c, float& value) { value = std::isnan(value) ? static_cast<float>(mean(c)) : value; });

  if (!problem.train.sparse()) {
    for_each_value(problem.train, [&](std::size_t c, float value) {
      columns[c].squared_deviations += std::pow(value - static_cast<float>(mean(c)), 2);
    });
    in_both([&](std::size_t c, float& value) {
      if (columns[c].binary) return;
      const double deviation = std::sqrt(columns[c].squared_deviations / rows);
      value = deviation > 0 ? static_cast<float>((value - mean(c)) / deviation) : 0;
    });
  }

  double squares = 0;
  for (const double value : problem.train.values) squares += value * value;
  const auto factor = static_cast<float>(squares > 0 ? std::sqrt(rows / squares) : 1);
  in_both([&](std::size_t, float& value) { value *= factor; });
  return problem;
}

double hamming_loss(const LabelMatrix& predicted, const LabelMatrix& truth) {
  double wrong = 0;
  for (std::size_t k = 0; k < truth.values.size(); ++k)
    wrong += predicted.values[k] != truth.values[k] ? 1 : 0;
  return wrong / static_cast<double>(truth.values.size());
}

LabelMatrix constant_predictor(const Problem& problem) {
  const LabelMatrix& y = problem.labels;
  LabelMatrix predicted(problem.test.rows, y.columns);
  for (std::size_t label = 0; label < y.columns; ++label) {
    std::size_t positives = 0;
    for (std::size_t r = 0; r < y.rows; ++r) positives += y(r, label) == 1 ? 1 : 0;
    for (std::size_t r = 0; r < predicted.rows; ++r) predicted(r, label) = 2 * positives > y.rows ? 1 : 0;
  }
  return predicted;
}

}  // namespace arcut::compare
