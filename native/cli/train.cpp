
#include "commands.hpp"
#include "doubts_report.hpp"
#include "reports.hpp"
#include "table_input.hpp"
#include "training_options.hpp"

namespace arcut::cli {
namespace {

MultiLabelModel fit(Context& context, const TrainingOptions& training, Dataset data) {
  MultiLabelOptions options = training.for_table(context, data.schema);
  ProgressBar bar = context.progress_bar();
  return train_to_end(MultiLabelTrainer(std::move(data), std::move(options)), bar);
}

GraphModel fit(Context& context, const TrainingOptions& training, GraphExamples examples) {
  const GraphOptions options = training.for_graphs(context);
  GraphModel model = [&] {
    ProgressBar bar = context.progress_bar();
    return train_to_end(GraphTrainer(std::move(examples), options), bar);
  }();
  if (options.label_noise && *options.label_noise != model.label_noise) {
    warn(describe(*options.label_noise).text + " is more than these labels allow, so training used " +
         describe(model.label_noise).text);
  }
  return model;
}

std::size_t size_of(const Dataset& data) {
  return data.features.rows;
}

std::size_t size_of(const GraphExamples& examples) {
  return examples.size();
}

}  // namespace

void run(Context& context, const TrainArguments& arguments) {
  const OutputFile output = context.output(arguments.output);
  const auto train_and_save = [&](auto examples) {
    const std::size_t count = size_of(examples);
    const auto to_check = arguments.doubts > 0 ? examples : decltype(examples)();
    auto model = fit(context, arguments.training, std::move(examples));
    warn_unless_converged(model.convergence);
    Report report = describe(model);
    report.json["examples"] = count;
    add_doubts(report, context, model, to_check, arguments.doubts);
    write_text(output, write_model(std::move(model)));
    context.report(report.json, "Trained on " + count_of(count, "example") + "\n" + report.text);
  };
  std::visit(train_and_save, arguments.data.training_examples(context));
}

}  // namespace arcut::cli
