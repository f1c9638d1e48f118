#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

struct Predictions {
  std::size_t examples = 0;
  std::string csv;
};

Predictions apply(Context& context, const PredictArguments& arguments, const MultiLabelModel& model) {
  const bool completing = arguments.complete || !arguments.given_labels.empty();
  const Table table = arguments.data.table(context, model.schema);
  const std::vector<TextColumn> kept = text_columns(table, arguments.keep);
  Notes notes;
  Dataset data;
  if (completing) {
    data = matching_data(table, model.schema, notes);
    if (!arguments.complete) data.labels = only_labels(data, arguments.given_labels);
  } else {
    data.features = matching_features(table, model.schema, notes);
  }
  context.notes(notes);
  note_completion_mismatch(context, model, completing);

  if (arguments.probabilities) {
    const Matrix<double> chances =
        predict_probabilities(model, data.features, data.labels, context.parallel());
    return {chances.rows, write_probabilities(model.schema, chances, kept)};
  }
  const MultiLabelPrediction prediction = predict(model, data.features, data.labels, context.parallel());
  return {data.features.rows, arguments.scores ? write_predictions(model.schema, prediction.scores, kept)
                                               : write_predictions(model.schema, prediction.labels, kept)};
}

// Graphs differ in size, so each node gets a row.
Predictions apply(Context& context, const PredictArguments& arguments, const GraphModel& model) {
  refuse_completion_for_graphs(context);
  context.refuse({"--probabilities"}, "applies to tables, not to graphs");
  const GraphExamples examples = arguments.data.graphs(context);
  const std::size_t columns = arguments.scores && model.classes ? model.class_count() : 1;
  std::vector<std::string> rows(examples.size());
  context.parallel()(examples.size(), [&](std::size_t e) {
    const auto write_nodes = [&](const auto& values) {
      for (std::size_t node = 0; node * columns < values.size(); ++node) {
        rows[e] += std::to_string(e) + "," + std::to_string(node);
        for (std::size_t k = 0; k < columns; ++k) rows[e] += "," + exact(values[node * columns + k]);
        rows[e] += "\n";
      }
    };
    if (arguments.scores) return write_nodes(predict(model, examples[e]).scores);
    write_nodes(predict_labels(model, examples[e]));
  });
  std::string header = "example,node";
  for (std::size_t k = 0; k < columns; ++k) {
    header += arguments.scores ? ",score" : ",label";
    if (columns > 1) header += "=" + std::to_string(k);
  }
  return {examples.size(), header + "\n" + join(rows, "")};
}

Predictions apply(Context& context, const PredictArguments& arguments, const FillModel& model) {
  refuse_completion_for_filling(context);
  context.refuse({"--probabilities"}, "needs a newer model; save one again with arcut fill");
  const Table table = arguments.data.table(context, model.schema);
  const std::vector<TextColumn> kept = text_columns(table, arguments.keep);
  Notes notes;
  const FeatureMatrix rows = matching_features(table, model.schema, notes);
  context.notes(notes);
  const std::vector<FilledColumn> columns = predict(model, rows, context.parallel());
  return {rows.rows, write_classes(model.schema, columns, arguments.scores, kept)};
}

Predictions apply(Context& /*context*/, const PredictArguments& /*arguments*/,
                  const SegmentModel& /*model*/) {
  throw Error("this model cuts pictures; give it to arcut segment as --model");
}

}  // namespace

Report run(Context& context, const PredictArguments& arguments) {
  if (arguments.complete) context.refuse({"--given-labels"}, "and --complete exclude each other");
  if (arguments.scores) context.refuse({"--probabilities"}, "and --scores exclude each other");
  const OutputFile output = context.output(arguments.output);
  const Predictions predictions =
      std::visit([&](const auto& model) { return apply(context, arguments, model); },
                 load_model(context, arguments.model));
  write_text(output, predictions.csv);
  return {{{"examples", predictions.examples}},
          output.is_standard_output() ? "" : "Predicted " + count_of(predictions.examples, "example") + "\n"};
}

}  // namespace arcut::cli
