// The saved forms of the models that fill tables and cut pictures.
#include <cmath>
#include <limits>

#include "arcut/limits.hpp"
#include "data/model_json.hpp"
#include "data/schema_json.hpp"

namespace arcut {
namespace {

using Json = nlohmann::json;

Json weights_to_json(const SharedWeights& weights) {
  return {{"node", weights.node}, {"edge", weights.edge}};
}

SharedWeights read_weights(const JsonFile& file, const Json& value) {
  return {read_doubles(file, file.member(value, "node")), read_doubles(file, file.member(value, "edge"))};
}

std::string read_text(const JsonFile& file, const Json& value) {
  if (!value.is_string()) file.fail(value, "this must be text");
  return value.get<std::string>();
}

Json column_to_json(const FillModel::Column& column) {
  Json classifiers = Json::array();
  for (const MultiLabelModel& classifier : column.classifiers)
    classifiers.push_back(model_to_json(classifier));
  Json classes_of_rows = Json::array();
  for (const int given : column.target.of_row) classes_of_rows.push_back(given < 0 ? Json() : Json(given));
  return {{"name", column.target.name},
          {"column", column.target.column},
          {"classes", column.target.classes},
          {"of_row", std::move(classes_of_rows)},
          {"graph", name_of(column.graph, kFillGraphNames)},
          {"classifiers", std::move(classifiers)},
          {"weights", weights_to_json(column.weights)}};
}

FillModel::Column read_column(const JsonFile& file, const Json& value) {
  FillModel::Column column;
  ClassColumn& target = column.target;
  target.name = read_text(file, file.member(value, "name"));
  target.column = file.index(file.member(value, "column"), kMaxColumns);
  for (const Json& name : file.list(file.member(value, "classes"), kMaxFillClasses))
    target.classes.push_back(read_text(file, name));
  for (const Json& given : file.list(file.member(value, "of_row"), kMaxRows)) {
    target.of_row.push_back(given.is_null() ? ClassColumn::kBlank
                                            : static_cast<int>(file.index(given, target.classes.size())));
  }
  column.graph = read_choice<FillGraph>(file, file.member(value, "graph"), kFillGraphNames);
  for (const Json& classifier : file.list(file.member(value, "classifiers"), 2)) {
    column.classifiers.push_back(read_multi_label_model(file, classifier));
  }
  column.weights = read_weights(file, file.member(value, "weights"));
  return column;
}

}  // namespace

Json model_to_json(const FillModel& model) {
  model.validate();
  // JSON has no NaN, so the missing values are listed by their places.
  FeatureMatrix rows = model.rows;
  std::vector<std::size_t> missing;
  for (std::size_t k = 0; k < rows.values.size(); ++k) {
    if (!std::isnan(rows.values[k])) continue;
    missing.push_back(k);
    rows.values[k] = 0;
  }
  Json columns = Json::array();
  for (const FillModel::Column& column : model.columns) columns.push_back(column_to_json(column));
  return {{"kind", "fill"},
          {"loss", name_of(model.loss, kLossNames)},
          {"neighbours", model.neighbours},
          {"schema", schema_to_json(model.schema)},
          {"rows", features_to_json(rows)},
          {"missing", missing},
          {"robust_scaling", model.robust_scaling},
          {"columns", std::move(columns)}};
}

FillModel read_fill_model(const JsonFile& file, const Json& value) {
  const Json& schema = file.member(value, "schema");
  FillModel model{located(file, schema, [&] { return schema_from_json(schema); }),
                  read_choice<Loss>(file, file.member(value, "loss"), kLossNames),
                  file.index(file.member(value, "neighbours"), kMaxNeighbours + 1),
                  read_features(file, file.member(value, "rows"))};
  for (const Json& place : file.list(file.member(value, "missing"), kMaxCells)) {
    model.rows.values[file.index(place, model.rows.values.size())] = std::numeric_limits<float>::quiet_NaN();
  }
  for (const Json& column : file.list(file.member(value, "columns"), kMaxLabels))
    model.columns.push_back(read_column(file, column));
  model.rows.origins = model.schema.origins;
  std::size_t next = 0;
  for (const Target& target : model.schema.targets) {
    const bool tags = target.kind == TargetKind::kTags;
    for (std::size_t k = 0; k < (tags ? target.width() : 1) && next < model.columns.size(); ++k, ++next) {
      if (tags) model.columns[next].target.tag_of = target.marks;
    }
  }
  if (model.schema.targets.empty()) model.schema.targets = targets_of(model);  // version 1 kept none
  model.robust_scaling = value.contains("robust_scaling") && file.member(value, "robust_scaling") == true;
  located(file, value, [&] { model.validate(); });
  return model;
}

Json model_to_json(const SegmentModel& model) {
  model.validate();
  Json passes = Json::array();
  for (const SharedWeights& pass : model.passes) passes.push_back(weights_to_json(pass));
  return {{"kind", "segment"},
          {"loss", name_of(model.loss, kLossNames)},
          {"settings", {{"lambda", model.lambda}}},
          {"convergence", convergence_to_json(model.convergence)},
          {"passes", std::move(passes)}};
}

SegmentModel read_segment_model(const JsonFile& file, const Json& value) {
  SegmentModel model{read_choice<Loss>(file, file.member(value, "loss"), kLossNames),
                     file.number(file.member(file.member(value, "settings"), "lambda")),
                     read_convergence(file, file.member(value, "convergence"))};
  for (const Json& pass : file.list(file.member(value, "passes"), kMaxCells))
    model.passes.push_back(read_weights(file, pass));
  located(file, value, [&] { model.validate(); });
  return model;
}

}  // namespace arcut
