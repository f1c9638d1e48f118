#include "arcut/tasks/fill.hpp"

#include <algorithm>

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
  std::optional<FillModel> model;

  ARCUT_FIELDS(csv, columns, notes, warnings, model)
};

int start_fill_rows(ClassData data, FillOptions options, std::optional<std::size_t> game_of_class) {
  auto result = [classes = data.targets[0].classes, game_of_class](const FillTrainer& trainer) {
    FilledRows rows{trainer.columns().front(), classes};
    if (game_of_class) rows.game = trainer.game(0, *game_of_class);
    return rows;
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

int start_fill(FeatureMatrix features, std::vector<int> classes, FillOptions options,
               std::optional<std::size_t> game_of_class) {
  const int last = classes.empty() ? 1 : std::max(1, *std::max_element(classes.begin(), classes.end()));
  if (static_cast<std::size_t>(last) >= kMaxCategories) throw Error("classes must count from 0");
  if (last == 1) require_some_zero(Labelling(classes.begin(), classes.end()));
  ClassColumn target{.name = "classes", .of_row = std::move(classes)};
  for (int number = 0; number <= last; ++number) target.classes.push_back(std::to_string(number));
  return start_fill_rows({{}, std::move(features), {std::move(target)}}, std::move(options), game_of_class);
}

int start_fill_by_name(FeatureMatrix features, std::span<const std::string> classes, FillOptions options,
                       std::optional<std::size_t> game_of_class) {
  const Target target = class_target(classes);
  Dataset data{{.targets = {target}}, std::move(features), class_labels(classes, target)};
  return start_fill_rows(by_class(std::move(data), indices_below(1)), std::move(options), game_of_class);
}

int start_fill_table(TableFile file, const ColumnChoice& choice, FillOptions options, bool scores,
                     bool with_model) {
  const Table table = std::move(file).read();
  Notes notes = table.notes();
  ClassData data = class_data(table, choice, notes);
  auto result = [table, targets = data.targets, notes, scores, with_model](const FillTrainer& trainer) {
    return FilledTable{write_filled(table, targets, trainer.columns(), scores), trainer.columns(), notes,
                       warnings_among(notes), with_model ? std::optional(trainer.model()) : std::nullopt};
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

std::vector<FilledColumn> predict_classes(const FillModel& model, const FeatureMatrix& features) {
  return predict(model, features);
}

Evaluation evaluate_classes(const FillModel& model, const Dataset& data) {
  return evaluate(model, data);
}

}  // namespace

EMSCRIPTEN_BINDINGS(fill) {
  bind<start_fill>("startFill features classes options ?gameOfClass");
  bind<start_fill_by_name>("startFillByName features classes options ?gameOfClass");
  bind<evaluate_classes>("evaluateClasses model data");
  bind<write_classes>("writeClasses model columns scores ?kept");
  bind<start_fill_table>("startFillTable file options options scores withModel");
  bind<predict_classes>("predictClasses model features");
}

}  // namespace arcut::js
