#include "arcut/tasks/fill.hpp"

#include <algorithm>

#include "arcut/data/links.hpp"
#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "bind.hpp"
#include "table_file.hpp"

namespace arcut::js {
namespace {

struct FilledRows {
  FilledColumn column;
  std::vector<std::string> classes;
  std::optional<Game> game;

  ARCUT_FIELDS(column, classes, game)
};

struct FilledTable {
  std::string csv;
  std::vector<FilledColumn> columns;
  Notes notes;
  Notes warnings;
  std::optional<MultiLabelModel> model;

  ARCUT_FIELDS(csv, columns, notes, warnings, model)
};

struct RowsRequest {
  std::optional<std::size_t> game_of_class;
  std::vector<Edge> links;
  bool probabilities = false;
  std::vector<std::string> groups;

  ARCUT_FIELDS(game_of_class, links, probabilities, groups)
};

struct TableRequest {
  bool scores = false;
  bool probabilities = false;
  bool with_model = false;
  std::optional<std::string> id;

  ARCUT_FIELDS(scores, probabilities, with_model, id)
};

// One of the two.
struct SavedModel {
  std::optional<MultiLabelModel> classifier;
  std::optional<FillModel> original;  // of version 1

  ARCUT_FIELDS(classifier, original)
};

int start_fill_rows(Dataset data, FillOptions options, RowsRequest request) {
  options.links = std::move(request.links);
  options.probabilities = request.probabilities;
  data.groups = number_groups(request.groups);
  auto result = [game_of_class = request.game_of_class](const FillTrainer& trainer) {
    FilledRows rows{trainer.columns().front(), trainer.target(0).classes};
    if (game_of_class) rows.game = trainer.game(0, *game_of_class);
    return rows;
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

int start_fill(FeatureMatrix features, std::vector<int> classes, FillOptions options, RowsRequest request) {
  const int last = classes.empty() ? 1 : std::max(1, *std::max_element(classes.begin(), classes.end()));
  if (static_cast<std::size_t>(last) >= kMaxCategories) throw Error("classes must count from 0");
  if (last == 1) require_some_zero(Labelling(classes.begin(), classes.end()));
  std::vector<std::string> names;
  for (int number = 0; number <= last; ++number) names.push_back(std::to_string(number));
  return start_fill_rows(class_dataset(std::move(features), target_with_classes("classes", names), classes),
                         std::move(options), std::move(request));
}

int start_fill_by_name(FeatureMatrix features, std::span<const std::string> names, FillOptions options,
                       RowsRequest request) {
  const Target target = class_target(names);
  const ClassNumbers classes = classes_of({&target, 1}, class_labels(names, target)).front();
  return start_fill_rows(class_dataset(std::move(features), target, classes), std::move(options),
                         std::move(request));
}

int start_fill_table(TableFile file, ColumnChoice choice, FillOptions options, const TableRequest& request,
                     std::optional<TableFile> links) {
  if (links.has_value() != request.id.has_value()) throw Error("links and id need each other");
  const Table table = std::move(file).read();
  Notes notes = table.notes();
  if (links && request.id) {
    options.links = read_links(std::move(links->text), links->name, table, *request.id, notes);
    choice.ignore.push_back(*request.id);
  }
  options.probabilities = request.probabilities;
  options.with_model = request.with_model;
  ClassData data = class_data(table, choice, notes);
  auto result = [table, targets = data.targets, notes, request](const FillTrainer& trainer) {
    return FilledTable{write_filled(table, targets, trainer.columns(), request.scores), trainer.columns(),
                       notes, warnings_among(notes),
                       request.with_model ? std::optional(trainer.model()) : std::nullopt};
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

SavedModel read_saved_model(std::string_view json, const std::string& name) {
  Model model = read_model(json, name);
  if (auto* classifier = std::get_if<MultiLabelModel>(&model)) return {.classifier = std::move(*classifier)};
  if (auto* original = std::get_if<FillModel>(&model)) return {.original = std::move(*original)};
  throw Error(name + ": a model of another kind, which filling a table does not make");
}

std::vector<FilledColumn> classes_by_classifier(const MultiLabelModel& model, const FeatureMatrix& features) {
  return predict_classes(model, features);
}

std::vector<FilledColumn> classes_by_version_1(const FillModel& model, const FeatureMatrix& features) {
  return predict(model, features);
}

Evaluation evaluate_classes(const FillModel& model, const Dataset& data) {
  return evaluate(model, data);
}

}  // namespace

EMSCRIPTEN_BINDINGS(fill) {
  bind<start_fill>("startFill features classes options options");
  bind<start_fill_by_name>("startFillByName features classes options options");
  bind<evaluate_classes>("evaluateClasses model data");
  bind<write_classes>("writeClasses schema columns scores ?kept");
  bind<start_fill_table>("startFillTable file options options options ?links");
  bind<read_saved_model>("readFillModel json name");
  bind<classes_by_classifier>("predictClasses model features");
  bind<classes_by_version_1>("predictVersion1Classes model features");
}

}  // namespace arcut::js
