#include "tasks/fill/model.hpp"

#include <cmath>

namespace arcut::filling {
namespace {

constexpr double kGoldenRatio = 0.6180339887498949;

// Draws a class for each row. Steps of the golden ratio cover the quantiles more evenly than chance does.
ClassNumbers draw_classes(const Matrix<double>& probabilities) {
  ClassNumbers drawn;
  for (std::size_t row = 0; row < probabilities.rows; ++row) {
    double quantile = std::fmod(kGoldenRatio * static_cast<double>(row + 1), 1);
    std::size_t found = 0;
    for (; found + 1 < probabilities.columns && quantile >= probabilities(row, found); ++found)
      quantile -= probabilities(row, found);
    drawn.push_back(static_cast<int>(found));
  }
  return drawn;
}

}  // namespace

TableTraining model_training(const Dataset& data, std::span<const FilledColumn> columns,
                             const FillOptions& options) {
  std::vector<ClassNumbers> filled;
  std::vector<ClassNumbers> drawn;
  for (const FilledColumn& column : columns) {
    filled.push_back(column.of_row);
    drawn.push_back(column.probabilities.rows > 0 ? draw_classes(column.probabilities) : column.of_row);
  }
  const std::vector<Target>& targets = data.schema.targets;
  return {{data.schema, data.features, labels_of(targets, filled), data.groups},
          {.loss = options.loss, .seed = options.seed, .parallel = options.parallel},
          labels_of(targets, drawn)};
}

}  // namespace arcut::filling
