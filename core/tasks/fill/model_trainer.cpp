#include "tasks/fill/model_trainer.hpp"

#include <algorithm>
#include <cmath>

#include "tasks/fill/evidence.hpp"

namespace arcut::filling {
namespace {

constexpr std::size_t kFolds = 4;
constexpr std::size_t kEnoughHeldOut = 1200;
constexpr std::size_t kDraws = 4;  // for each held-out row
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

ModelTrainer::ModelTrainer(const ClassData& data, std::vector<FilledColumn> columns,
                           const FillOptions& options)
    : columns_(std::move(columns)),
      filled_{schema_of(data), data.features},
      options_{.loss = options.loss, .seed = options.seed, .parallel = options.parallel} {
  const std::vector<Target> apart = with_tags_apart(filled_.schema.targets);
  filled_.labels.columns = label_count(apart);
  for (std::size_t row = 0; row < data.features.rows; ++row)
    append_row(
        apart, [&](std::size_t column) { return columns_.at(column).of_row[row]; }, filled_.labels);
  levels_.columns = filled_.labels.columns;
  drawn_.columns = filled_.labels.columns;
  trainer_.emplace(filled_, options_);
}

void ModelTrainer::step() {
  trainer_->step();
  if (!trainer_->done()) return;
  if (model_) {
    hold_out(trainer_->model(), folds_.back().test);
    folds_.pop_back();
  } else {
    model_ = trainer_->model();
    plan_folds();
  }
  if (!folds_.empty()) {
    trainer_.emplace(filled_.select(folds_.back().train), options_);
    return;
  }
  model_->calibration = levels_.rows > 0 ? calibrate(filled_.schema.targets, levels_, drawn_) : Calibration();
  trainer_.reset();
}

void ModelTrainer::plan_folds() {
  const auto calibrated = [](const FilledColumn& column) { return column.probabilities.rows > 0; };
  if (!std::all_of(columns_.begin(), columns_.end(), calibrated)) return;
  folds_ = make_folds(filled_.features, kFolds, options_.seed);
  folds_.resize(std::min(folds_.size(), 1 + kEnoughHeldOut / folds_[0].test.size()));
  const MultiLabelSettings& settings = model_->settings;
  options_.features = settings.features;
  options_.scaling = settings.scaling;
  options_.lambda = settings.lambda;
  options_.label_noise = settings.label_noise;
  if (settings.features == FeatureKind::kKernel) options_.gamma = settings.gamma;
}

void ModelTrainer::hold_out(const MultiLabelModel& fitted, std::span<const std::size_t> rows) {
  const std::vector<Target> apart = with_tags_apart(filled_.schema.targets);
  const Matrix<double> levels = predict_levels(fitted, filled_.features.select(rows), {}, options_.parallel);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    for (std::size_t draw = 0; draw < kDraws; ++draw) {
      levels_.values.insert(levels_.values.end(), levels.row(k).begin(), levels.row(k).end());
      ++levels_.rows;
      // Steps of the golden ratio cover the quantiles more evenly than chance does.
      const double quantile = std::fmod(kGoldenRatio * static_cast<double>(levels_.rows), 1);
      const auto drawn = [&](std::size_t column) {
        return class_at_quantile(columns_[column].probabilities.row(rows[k]), quantile);
      };
      append_row(apart, drawn, drawn_);
    }
  }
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
