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

class CrossValidationJob : public Job {
 public:
  explicit CrossValidationJob(CrossValidation validation) : validation_(std::move(validation)) {}

  val step() override {
    validation_.step();
    return to_js(CrossValidationProgress{validation_.fraction()});
  }
  bool done() const override { return validation_.done(); }
  val result() const override {
    return to_js(CrossValidationResult{validation_.pooled(), validation_.folds()});
  }

 private:
  CrossValidation validation_;
};

Dataset named(Dataset data) {
  if (data.schema.features.empty() && data.schema.targets.empty()) {
    data.schema = Schema::numbered(data.features.columns, data.labels.columns);
  }
  return data;
}

// With no schema, the names make one.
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
  return start(std::make_unique<CrossValidationJob>(std::move(validation)));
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

Matrix<double> levels_of(const MultiLabelModel& model, const FeatureMatrix& features,
                         const LabelMatrix& given) {
  return predict_levels(model, features, given);
}

Matrix<double> probabilities_of(const MultiLabelModel& model, const FeatureMatrix& features,
                                const LabelMatrix& given) {
  return predict_probabilities(model, features, given);
}

std::vector<Doubt> doubts_of(const MultiLabelModel& model, const Dataset& data, std::size_t count) {
  return find_doubts(model, data, count);
}

std::vector<Doubt> graph_doubts_of(const GraphModel& model, std::span<const GraphExample> examples,
                                   std::size_t count) {
  return find_doubts(model, examples, count);
}

Game game_for_row(const MultiLabelModel& model, const FeatureMatrix& features, std::size_t row,
                  const Labelling& known) {
  return game_for(model, features, row, known);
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
  bind<levels_of>("predictLevels model features ?given");
  bind<probabilities_of>("predictProbabilities model features ?given");
  bind<doubts_of>("findDoubts model data count");
  bind<graph_doubts_of>("findGraphDoubts model examples count");
  bind<evaluate_rows>("evaluate model data ?given");
  bind<game_for_row>("gameFor model features row ?known");
  bind<reveal_labels>("reveal labels share seed ?schema");
  bind<with_classes>("withClasses features labels ?schema ?positive");
  bind<number_groups>("numberGroups groups");
  bind<fold_rows>("makeFolds rows folds seed");
  bind<select_rows>("selectRows data rows");
  bind<strongest_features>("strongestFeatures model count");
}

}  // namespace arcut::js
