#include <algorithm>

#include "arcut/error.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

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
  add_doubts(report, context, model, data, arguments.doubts);
  return report;
}

Report score(Context& context, const EvalArguments& arguments, const GraphModel& model) {
  refuse_completion_for_graphs(context);
  const GraphExamples examples = arguments.data.graphs(context);
  Report report = describe(evaluate(model, examples, context.parallel()));
  add_doubts(report, context, model, examples, arguments.doubts);
  return report;
}

Report score(Context& context, const EvalArguments& arguments, const FillModel& model) {
  refuse_completion_for_filling(context);
  context.refuse({"--doubts"}, "needs a newer model; save one again with arcut fill");
  return describe(evaluate(model, test_rows(context, arguments, model.schema), context.parallel()));
}

Report score(Context& /*context*/, const EvalArguments& /*arguments*/, const SegmentModel& /*model*/) {
  throw Error("this model cuts pictures; score it with arcut segment --model and --truth");
}

}  // namespace

Report run(Context& context, const EvalArguments& arguments) {
  if (arguments.given > 0) context.refuse({"--given-labels"}, "and --given exclude each other");
  return std::visit([&](const auto& model) { return score(context, arguments, model); },
                    load_model(context, arguments.model));
}

}  // namespace arcut::cli
