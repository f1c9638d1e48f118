#include "tasks/fill/model_trainer.hpp"

#include <algorithm>
#include <cmath>

#include "tasks/fill/evidence.hpp"

namespace arcut::filling {
namespace {

constexpr double kGoldenRatio = 0.6180339887498949;

Schema schema_of(const ClassData& data) {
  Schema schema = data.schema;
  if (schema.features.empty()) schema.features = Schema::numbered(data.features.columns, 0).features;
  if (schema.targets.empty()) {
    for (const ClassColumn& column : data.targets) schema.targets.push_back(target_of(column));
  }
  schema.origins = data.features.origins;
  return schema;
}

// Adds a row, in which each target or tag has the class that `class_of` gives for its number.
template <class ClassOf>
void append_row(std::span<const Target> apart, const ClassOf& class_of, LabelMatrix& labels) {
  labels.values.resize(++labels.rows * labels.columns);
  std::size_t column = 0;
  for_each_target(apart, [&](const Target& target, std::size_t first) {
    target.set_class(class_of(column), labels.row(labels.rows - 1).subspan(first, target.width()));
    ++column;
  });
}

int class_at_quantile(std::span<const double> probabilities, double quantile) {
  std::size_t found = 0;
  for (; found + 1 < probabilities.size() && quantile >= probabilities[found]; ++found)
    quantile -= probabilities[found];
  return static_cast<int>(found);
}

}  // namespace

std::unique_ptr<TableTraining> model_training(const ClassData& data, const std::vector<FilledColumn>& columns,
                                              const FillOptions& options) {
  Dataset filled{schema_of(data), data.features, {}, data.groups};
  const std::vector<Target> apart = with_tags_apart(filled.schema.targets);
  filled.labels.columns = label_count(apart);
  LabelMatrix drawn = filled.labels;
  for (std::size_t row = 0; row < data.features.rows; ++row) {
    const auto filled_class = [&](std::size_t column) { return columns.at(column).of_row[row]; };
    // Steps of the golden ratio cover the quantiles more evenly than chance does.
    const double quantile = std::fmod(kGoldenRatio * static_cast<double>(row + 1), 1);
    const auto drawn_class = [&](std::size_t column) {
      const Matrix<double>& chances = columns[column].probabilities;
      return chances.rows > 0 ? class_at_quantile(chances.row(row), quantile) : filled_class(column);
    };
    append_row(apart, filled_class, filled.labels);
    append_row(apart, drawn_class, drawn);
  }
  MultiLabelOptions training{.loss = options.loss, .seed = options.seed, .parallel = options.parallel};
  return std::make_unique<TableTraining>(std::move(filled), std::move(training), std::move(drawn));
}

}  // namespace arcut::filling

namespace arcut {

std::vector<FilledColumn> predict_classes(const MultiLabelModel& model, const FeatureMatrix& features,
                                          const ParallelFor& parallel) {
  const MultiLabelPrediction prediction = predict(model, features, {}, parallel);
  std::vector<FilledColumn> columns;
  for_each_target(with_tags_apart(model.schema.targets), [&](const Target& target, std::size_t first) {
    FilledColumn& column =
        columns.emplace_back(FilledColumn{.filled = features.rows, .graph = FillGraph::kNone});
    for (std::size_t row = 0; row < features.rows; ++row) {
      const int found = target.class_of(prediction.labels.row(row).subspan(first, target.width()));
      const std::span<const double> p = prediction.scores.row(row).subspan(first, target.width());
      column.of_row.push_back(found);
      column.scores.push_back(target.kind == TargetKind::kClasses ? p[found] : std::max(p[0], 1 - p[0]));
    }
  });
  return columns;
}

}  // namespace arcut
