#include <memory>
#include <nlohmann/json.hpp>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "commands.hpp"
#include "completion.hpp"
#include "fill_model.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

struct Arguments {
  std::string model;
  TableInput data;
  std::string output = "-";
  bool scores = false;
  bool complete = false;
  std::vector<std::string> given_labels;
};

struct Predictions {
  std::size_t examples = 0;
  std::string csv;
};

Predictions apply(Context& context, const Arguments& arguments, const MultiLabelModel& model) {
  const bool completing = arguments.complete || !arguments.given_labels.empty();
  Dataset data;
  if (completing) {
    data = arguments.data.matching_table(context, model.schema);
    if (!arguments.complete) data.labels = only_labels(data, arguments.given_labels);
  } else {
    Notes notes;
    data.features = matching_features(arguments.data.table(context), model.schema, notes);
    context.notes(notes);
  }
  note_completion_mismatch(context, model, completing);

  const MultiLabelPrediction prediction = predict(model, data.features, data.labels, context.parallel());
  return {data.features.rows, arguments.scores ? write_predictions(model.schema, prediction.scores)
                                               : write_predictions(model.schema, prediction.labels)};
}

// Graphs differ in size, so each node gets a row.
Predictions apply(Context& context, const Arguments& arguments, const GraphModel& model) {
  refuse_completion_for_graphs(context);
  const GraphExamples examples = arguments.data.graphs(context);
  std::vector<std::string> rows(examples.size());
  context.parallel()(examples.size(), [&](std::size_t e) {
    const auto write_nodes = [&](const auto& values) {
      for (std::size_t node = 0; node < values.size(); ++node) {
        rows[e] += std::to_string(e) + "," + std::to_string(node) + "," + exact(values[node]) + "\n";
      }
    };
    if (arguments.scores) return write_nodes(predict(model, examples[e]).scores);
    write_nodes(predict_labels(model, examples[e]));
  });
  return {examples.size(),
          (arguments.scores ? "example,node,score\n" : "example,node,label\n") + join(rows, "")};
}

Predictions apply(Context& context, const Arguments& arguments, const FillModel& model) {
  const std::vector<FilledColumn> columns = predict_classes(context, arguments.data.table(context), model);
  return {columns.front().filled, write_classes(model, columns, arguments.scores)};
}

Predictions apply(Context& /*context*/, const Arguments& /*arguments*/, const SegmentModel& /*model*/) {
  throw Error("this model cuts pictures; give it to arcut segment as --model");
}

void run(Context& context, const Arguments& arguments) {
  if (arguments.complete) context.refuse({"--given-labels"}, "and --complete exclude each other");
  const OutputFile output = context.output(arguments.output);
  const Predictions predictions =
      std::visit([&](const auto& model) { return apply(context, arguments, model); },
                 load_model(context, arguments.model));
  write_text(output, predictions.csv);
  context.report(
      {{"examples", predictions.examples}},
      output.is_standard_output() ? "" : "Predicted " + count_of(predictions.examples, "example") + "\n");
}

}  // namespace

Command predict_command() {
  const auto arguments = std::make_shared<Arguments>();
  Command command{"predict",
                  "Write a model's labels for new rows or graphs",
                  {"arcut predict model.json new-songs.csv -o moods.csv",
                   "arcut predict model.json new-songs.csv --scores",
                   "arcut predict completer.json half-tagged.csv --complete -o moods.csv"},
                  [arguments](Context& context) { run(context, *arguments); }};
  command.argument("MODEL", arguments->model, "From arcut train");
  command.argument("DATA", arguments->data.path, "Columns match by name; label columns are not read");
  command.text("-o,--output", "CSV", arguments->output, "Where to write [standard output]");
  command.flag("--scores", arguments->scores,
               "Write the predictor's strategy, from 0 to 1, in place of labels");
  command.flag("--complete", arguments->complete, "Keep the labels that DATA has and predict its blank ones");
  add_given_labels_option(command, arguments->given_labels);
  arguments->data.add_format_options(command);
  return command;
}

}  // namespace arcut::cli
