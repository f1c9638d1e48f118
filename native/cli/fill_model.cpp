#include "fill_model.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "names.hpp"

namespace arcut::cli {
namespace {

std::vector<FilledColumn> predict_rows(Context& context, const FeatureMatrix& rows, const FillModel& model) {
  context.refuse({"--complete", "--given", "--given-labels"},
                 "is for multi-label models, not for one from arcut fill");
  return predict(model, rows, context.parallel());
}

// The model's schema with a label for each class, so that the table's answers are read as its features are.
Schema with_classes(const FillModel& model) {
  Schema schema = model.schema;
  for (const FillModel::Column& column : model.columns) {
    for (const std::string& name : column.target.classes) {
      schema.labels.push_back({.name = column.target.name + "=" + name,
                               .tag_column = column.target.name,
                               .tag = name,
                               .tag_style = TagStyle::kOneClass});
    }
  }
  return schema;
}

}  // namespace

std::vector<FilledColumn> predict_classes(Context& context, const Table& table, const FillModel& model) {
  Notes notes;
  const FeatureMatrix rows = matching_features(table, model.schema, notes);
  context.notes(notes);
  return predict_rows(context, rows, model);
}

Report score_classes(Context& context, const Table& table, const FillModel& model) {
  Notes notes;
  const Dataset data = matching_data(table, with_classes(model), notes);
  context.notes(notes);
  const std::vector<FilledColumn> columns = predict_rows(context, data.features, model);
  std::size_t scored = 0;
  double wrong = 0;
  double constant_wrong = 0;
  for (std::size_t k = 0, first = 0; k < columns.size(); first += model.columns[k++].target.classes.size()) {
    const int commonest = commonest_class(model.columns[k].target);
    for (std::size_t row = 0; row < data.labels.rows; ++row) {
      if (data.labels(row, first) == kUnknown) continue;
      ++scored;
      wrong += 1 - data.labels(row, first + columns[k].of_row[row]);
      constant_wrong += 1 - data.labels(row, first + commonest);
    }
  }
  if (scored == 0)
    throw Error(table.name() + " has none of the model's labels to score against; arcut predict needs none");
  wrong /= static_cast<double>(scored);
  constant_wrong /= static_cast<double>(scored);
  return {{{"examples", data.labels.rows},
           {"scored", scored},
           {"hamming", wrong},
           {"constant_hamming", constant_wrong}},
          "Wrong on " + fixed(wrong) + " of " + count_of(scored, "labelled cell") +
              "; the constant predictor on " + fixed(constant_wrong) + "\n"};
}

Report describe(const FillModel& model) {
  const std::string loss = name_of(loss_names(), model.loss);
  TextTable lines("l");
  lines.add({"Model", "for filling a table, " + count_of(model.schema.features.size(), "feature column") +
                          "; it holds " + count_of(model.rows.rows, "row")});
  lines.add({"Settings", "--loss " + loss + " --neighbours " + std::to_string(model.neighbours)});
  Json columns = Json::array();
  for (const FillModel::Column& column : model.columns) {
    const std::string graph = name_of(fill_graph_names(), column.graph);
    const std::string features = name_of(fill_feature_names(), features_of(column));
    lines.add({column.target.name,
               some_of(column.target.classes) + "; --graph " + graph + " --features " + features});
    columns.push_back({{"name", column.target.name},
                       {"classes", column.target.classes},
                       {"graph", graph},
                       {"features", features},
                       {"node_weights", column.weights.node},
                       {"edge_weights", column.weights.edge}});
  }
  return {{{"kind", "fill"},
           {"loss", loss},
           {"rows", model.rows.rows},
           {"neighbours", model.neighbours},
           {"columns", columns}},
          lines.text()};
}

}  // namespace arcut::cli
