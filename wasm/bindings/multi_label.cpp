#include "arcut/data/encode.hpp"
#include "arcut/error.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "arcut/tasks/graphs.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

struct Prediction {
  LabelMatrix labels;
  Matrix<double> scores;
  std::optional<std::vector<std::string>> classes;

  ARCUT_FIELDS(labels, scores, classes)
};

struct CrossValidationProgress {
  double fraction = 0;

  ARCUT_FIELDS(fraction)
};

struct CrossValidationResult {
  Evaluation pooled;
  std::vector<FoldResult> folds;

  ARCUT_FIELDS(pooled, folds)
};

// Data that has no schema gets numbered columns.
Dataset named(Dataset data) {
  if (data.schema.features.empty() && data.schema.targets.empty()) {
    data.schema = Schema::numbered(data.features.columns, data.labels.columns);
  }
  return data;
}

// A data set from one class name a row. Without a schema, one is made from the names.
Dataset with_classes(FeatureMatrix features, std::span<const std::string> labels,
                     std::optional<Schema> schema, const std::vector<std::string>& positive) {
  if (!schema) {
    schema = Schema::numbered(features.columns, 0);
    schema->targets = {class_target(labels, positive)};
  }
  schema->validate();
  if (schema->targets.size() != 1)
    throw Error("labels must have a row for each example, as there are several targets");
  LabelMatrix matrix = class_labels(labels, schema->targets[0]);
  require_some_zero(matrix.values);
  return {std::move(*schema), std::move(features), std::move(matrix)};
}

LabelMatrix reveal_labels(const LabelMatrix& labels, double share, std::uint64_t seed, const Schema& schema) {
  return reveal(labels, share, seed, schema.targets);
}

int start_training(Dataset data, MultiLabelOptions options) {
  return start_training_job(MultiLabelTrainer(named(std::move(data)), std::move(options)));
}

int start_cross_validation(Dataset data, MultiLabelOptions options, std::optional<std::size_t> folds) {
  CrossValidation validation(named(std::move(data)), std::move(options), folds.value_or(kDefaultFolds));
  const auto result = [](const CrossValidation& run) {
    return CrossValidationResult{run.pooled(), run.folds()};
  };
  return start_job(std::move(validation), result, [](CrossValidation& run) {
    run.step();
    return CrossValidationProgress{run.fraction()};
  });
}

Prediction predict_rows(const MultiLabelModel& model, const FeatureMatrix& features,
                        const LabelMatrix& given) {
  auto [labels, scores] = predict(model, features, given);
  Prediction prediction{std::move(labels), std::move(scores)};
  const Target& target = model.schema.targets[0];
  if (model.schema.targets.size() > 1 || target.kind == TargetKind::kTags) return prediction;
  prediction.classes.emplace();
  for (std::size_t row = 0; row < features.rows; ++row)
    prediction.classes->push_back(target.classes[target.class_of(prediction.labels.row(row))]);
  return prediction;
}

std::vector<Fold> fold_rows(std::size_t rows, std::size_t count, std::uint64_t seed) {
  return make_folds(rows, count, seed);
}

Evaluation evaluate_rows(const MultiLabelModel& model, Dataset data, const LabelMatrix& given) {
  if (data.schema.targets.empty()) require_some_zero(data.labels.values);
  return evaluate(model, data, given);
}

Dataset select_rows(Dataset data, std::span<const std::size_t> rows) {
  data.features.validate();
  for (const std::size_t row : rows) {
    if (row >= data.features.rows || row >= data.labels.rows) {
      throw Error("the data has no row " + std::to_string(row));
    }
  }
  return named(std::move(data)).select(rows);
}

}  // namespace

EMSCRIPTEN_BINDINGS(multi_label) {
  bind<start_training>("startTraining data options");
  bind<start_cross_validation>("startCrossValidation data options ?folds");
  bind<predict_rows>("predict model features ?given");
  bind<predict_levels>("predictLevels model features ?given");
  bind<predict_probabilities>("predictProbabilities model features ?given");
  bind<overload_for<MultiLabelModel>(find_doubts)>("findDoubts model data count");
  bind<overload_for<GraphModel>(find_doubts)>("findGraphDoubts model examples count");
  bind<evaluate_rows>("evaluate model data ?given");
  bind<overload_for<MultiLabelModel>(game_for)>("gameFor model features row ?known");
  bind<reveal_labels>("reveal labels share seed ?schema");
  bind<with_classes>("withClasses features labels ?schema ?positive");
  bind<number_groups>("numberGroups groups");
  bind<fold_rows>("makeFolds rows folds seed");
  bind<select_rows>("selectRows data rows");
  bind<strongest_features>("strongestFeatures model count");
}

}  // namespace arcut::js
