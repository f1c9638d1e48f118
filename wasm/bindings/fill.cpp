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
  std::optional<Game> game;
};

struct FilledTable {
  std::string csv;
  std::vector<FilledColumn> columns;
  Notes notes;
  std::optional<FillModel> model;
};

}  // namespace

ARCUT_NAMED(FillFeatures, kFillFeatureNames);
ARCUT_OPTIONS(FillOptions, loss, graph, features, lambda, neighbours, seed);
ARCUT_OBJECT(FilledColumn, of_row, scores, filled, validated, validation_error, constant_error,
             beats_constant, graph, features);
ARCUT_OBJECT(FilledRows, column, game);
ARCUT_OBJECT(FilledTable, csv, columns, notes, model);

namespace {

int start_fill(FeatureMatrix features, std::vector<int> classes, FillOptions options,
               std::optional<std::size_t> game_of_class) {
  const int last = classes.empty() ? 1 : std::max(1, *std::max_element(classes.begin(), classes.end()));
  if (static_cast<std::size_t>(last) >= kMaxCategories) throw Error("classes must count from 0");
  ClassColumn target{.name = "classes", .of_row = std::move(classes)};
  for (int number = 0; number <= last; ++number) target.classes.push_back(std::to_string(number));

  return start_job(FillTrainer({{}, std::move(features), {std::move(target)}}, std::move(options)),
                   [game_of_class](const FillTrainer& trainer) {
                     FilledRows rows{trainer.columns().front()};
                     if (game_of_class) rows.game = trainer.game(0, *game_of_class);
                     return rows;
                   });
}

int start_fill_table(TableFile file, const ColumnChoice& choice, FillOptions options, bool scores,
                     bool with_model) {
  const Table table = std::move(file).read();
  Notes notes = table.notes();
  ClassData data = class_data(table, choice, notes);
  auto result = [table, targets = data.targets, notes, scores, with_model](const FillTrainer& trainer) {
    return FilledTable{write_filled(table, targets, trainer.columns(), scores), trainer.columns(), notes,
                       with_model ? std::optional(trainer.model()) : std::nullopt};
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

std::vector<FilledColumn> predict_classes(const FillModel& model, const FeatureMatrix& features) {
  return predict(model, features);
}

}  // namespace

EMSCRIPTEN_BINDINGS(fill) {
  bind<start_fill>("startFill features classes options ?gameOfClass");
  bind<start_fill_table>("startFillTable file options options scores withModel");
  bind<predict_classes>("predictClasses model features");
}

}  // namespace arcut::js
