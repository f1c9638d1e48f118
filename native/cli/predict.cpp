// The subcommands predict and eval, which apply a model to new data.
#include <algorithm>

#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

// Returns use(model), after refusing the options that this kind of model cannot follow.
template <class Use>
auto with_model(Context& context, const std::string& path, const Use& use) {
  const std::vector<std::string> completion = {"--complete", "--given", "--given-labels"};
  const Model model = load_model(context, path);
  if (const auto* for_tables = std::get_if<MultiLabelModel>(&model)) return use(*for_tables);
  if (const auto* for_graphs = std::get_if<GraphModel>(&model)) {
    context.refuse(completion, "applies to tables; a graph lists its own \"known\" labels");
    context.refuse({"--probabilities"}, "applies to tables, not to graphs");
    return use(*for_graphs);
  }
  if (std::holds_alternative<SegmentModel>(model))
    throw Error(
        "this model cuts pictures; give it to arcut segment as --model, and score it there with --truth");
  context.refuse(completion, "is for multi-label models, not for one from arcut fill");
  context.refuse({"--probabilities", "--doubts"}, "needs a newer model; save one again with arcut fill");
  return use(std::get<FillModel>(model));
}

// The labels that --given-labels names, with kUnknown for the others. A target's name stands for all of its
// labels. One class of a target cannot be named, since knowing it would reveal the others.
LabelMatrix only_labels(const Dataset& data, const std::vector<std::string>& typed) {
  std::vector<std::string> known;
  std::map<std::string, std::pair<std::size_t, std::size_t>> ranges;
  for_each_target(with_tags_apart(data.schema.targets), [&](const Target& target, std::size_t first) {
    known.push_back(target.name);
    ranges.try_emplace(target.name, first, first + target.width());
  });
  std::vector<std::string> names;
  for (const std::string& entry : typed) {
    if (ranges.contains(entry)) {
      names.push_back(entry);  // a name may hold a comma
    } else {
      split_at_commas(entry, names);
    }
  }
  LabelMatrix given(data.labels.rows, data.labels.columns, kUnknown);
  for (const std::string& name : names) {
    if (!ranges.contains(name))
      throw Error("the model has no label \"" + name + "\"; its labels are " + some_of(known));
    const auto [first, end] = ranges.at(name);
    bool present = false;
    for (std::size_t r = 0; r < given.rows; ++r) {
      std::copy_n(&data.labels(r, first), end - first, &given(r, first));
      present = present || given(r, first) != kUnknown;
    }
    if (!present) throw Error("the data has no values for the given label \"" + name + "\"");
  }
  return given;
}

void note_completion_mismatch(const Context& context, const MultiLabelModel& model, bool completing) {
  if (completing == (model.settings.given > 0)) return;
  context.note(completing
                   ? "this model gains little from given labels; train one with --given 0.5"
                   : "this model was trained to complete labels, but none are given; see --given-labels");
}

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
  const Table table = arguments.data.table(context, model.schema);
  const std::vector<TextColumn> kept = text_columns(table, arguments.keep);
  Notes notes;
  const FeatureMatrix rows = matching_features(table, model.schema, notes);
  context.notes(notes);
  const std::vector<FilledColumn> columns = predict(model, rows, context.parallel());
  return {rows.rows, write_classes(model.schema, columns, arguments.scores, kept)};
}

Dataset test_rows(Context& context, const EvalArguments& arguments, const Schema& schema) {
  Dataset data = arguments.data.matching_table(context, schema);
  if (std::all_of(data.labels.values.begin(), data.labels.values.end(),
                  [](Label y) { return y == kUnknown; })) {
    throw Error(display_name(arguments.data.path) +
                " has none of the model's labels to score against; arcut predict needs none");
  }
  return data;
}

Report score(Context& context, const EvalArguments& arguments, const MultiLabelModel& model) {
  const Dataset data = test_rows(context, arguments, model.schema);
  LabelMatrix given;
  if (arguments.given > 0) given = reveal(data.labels, arguments.given, arguments.seed, data.schema.targets);
  if (!arguments.given_labels.empty()) given = only_labels(data, arguments.given_labels);
  note_completion_mismatch(context, model, given.rows > 0);
  Report report = describe(evaluate(model, data, given, context.parallel()));
  if (arguments.doubts > 0)
    add_doubts(report, find_doubts(model, data, arguments.doubts, context.parallel()), /*of_graphs=*/false);
  return report;
}

Report score(Context& context, const EvalArguments& arguments, const GraphModel& model) {
  const GraphExamples examples = arguments.data.graphs(context);
  Report report = describe(evaluate(model, examples, context.parallel()));
  if (arguments.doubts > 0)
    add_doubts(report, find_doubts(model, examples, arguments.doubts, context.parallel()),
               /*of_graphs=*/true);
  return report;
}

Report score(Context& context, const EvalArguments& arguments, const FillModel& model) {
  return describe(evaluate(model, test_rows(context, arguments, model.schema), context.parallel()));
}

}  // namespace

Report run(Context& context, const PredictArguments& arguments) {
  if (arguments.complete) context.refuse({"--given-labels"}, "and --complete exclude each other");
  if (arguments.scores) context.refuse({"--probabilities"}, "and --scores exclude each other");
  const OutputFile output = context.output(arguments.output);
  const Predictions predictions = with_model(
      context, arguments.model, [&](const auto& model) { return apply(context, arguments, model); });
  write_text(output, predictions.csv);
  return {{{"examples", predictions.examples}},
          output.is_standard_output() ? "" : "Predicted " + count_of(predictions.examples, "example") + "\n"};
}

Report run(Context& context, const EvalArguments& arguments) {
  if (arguments.given > 0) context.refuse({"--given-labels"}, "and --given exclude each other");
  return with_model(context, arguments.model,
                    [&](const auto& model) { return score(context, arguments, model); });
}

}  // namespace arcut::cli
