#include "arcut/data/encode.hpp"
#include "arcut/error.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "arcut/tasks/graphs.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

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

int start_cross_validation(Dataset data, MultiLabelOptions options, std::optional<std::size_t> folds) {
  CrossValidation validation(named(std::move(data)), std::move(options), folds.value_or(kDefaultFolds));
  const auto result = [](const CrossValidation& run) {
    return object({{"pooled", run.pooled()}, {"folds", run.folds()}});
  };
  return start_job(std::move(validation), result, [](CrossValidation& run) {
    run.step();
    return object({{"fraction", run.fraction()}});
  });
}

val predict_rows(const MultiLabelModel& model, const FeatureMatrix& features, const LabelMatrix& given) {
  const auto [labels, scores] = predict(model, features, given);
  const Target& target = model.schema.targets[0];
  std::optional<std::vector<std::string>> classes;
  if (model.schema.targets.size() == 1 && target.kind != TargetKind::kTags) {
    classes.emplace();
    for (std::size_t row = 0; row < labels.rows; ++row)
      classes->push_back(target.classes[target.class_of(labels.row(row))]);
  }
  return object({{"labels", labels}, {"scores", scores}, {"classes", classes}});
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
  bind("startTraining data ?options", [](Dataset data, MultiLabelOptions options) {
    return start_training_job(MultiLabelTrainer(named(std::move(data)), std::move(options)));
  });
  bind<start_cross_validation>("startCrossValidation data options ?folds");
  bind<predict_rows>("predict model features ?given");
  bind<predict_levels>("predictLevels model features ?given");
  bind<predict_probabilities>("predictProbabilities model features ?given");
  bind<overload_for<MultiLabelModel>(find_doubts)>("findDoubts model data count=10");
  bind<overload_for<GraphModel>(find_doubts)>("findGraphDoubts model examples count=10");
  bind<evaluate_rows>("evaluate model data ?given");
  bind<overload_for<MultiLabelModel>(game_for)>("gameFor model features row ?known");
  bind("reveal labels share seed=1 ?schema",
       [](const LabelMatrix& labels, double share, std::uint64_t seed, const Schema& schema) {
         validate_labels(labels, labels.rows, labels.columns);
         return reveal(labels, share, seed, schema.targets);
       });
  bind<with_classes>("data.withClasses features labels ?schema ?positive");
  bind<number_groups>("data.numberGroups groups");
  bind("makeFolds rows folds seed=1",
       [](std::size_t rows, std::size_t count, std::uint64_t seed) { return make_folds(rows, count, seed); });
  bind<select_rows>("selectRows data rows");
  bind<strongest_features>("strongestFeatures model count=5");
}

}  // namespace arcut::js
