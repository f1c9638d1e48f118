#include "arcut/error.hpp"
#include "commands.hpp"
#include "comparison_report.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

// One fold, which tests on what follows the training examples.
std::vector<Fold> split_at(std::size_t training, std::size_t all) {
  Fold fold;
  for (std::size_t k = 0; k < all; ++k) (k < training ? fold.train : fold.test).push_back(k);
  return {fold};
}

Report compare(Context& context, const CompareArguments& arguments, Dataset data) {
  const ComparisonOptions& options = arguments.comparison;
  const std::string name = display_name(arguments.data.path);
  if (arguments.test.empty())
    return options.run(context, name, data, make_folds(data, options.folds, options.seed), nullptr);
  const std::size_t training = data.features.rows;
  const Dataset test = TableInput{arguments.test, arguments.data.read}.matching_table(context, data.schema);
  data = paper::concatenate(std::move(data), test);
  return options.run(context, name, data, split_at(training, data.features.rows), nullptr);
}

Report compare(Context& context, const CompareArguments& arguments, GraphExamples examples) {
  const ComparisonOptions& options = arguments.comparison;
  const std::string name = display_name(arguments.data.path);
  if (arguments.test.empty()) {
    if (examples.size() == 1) throw Error(name + " has one graph; name others to score on with --test");
    const std::size_t folds =
        context.typed("--folds") ? options.folds : std::min(options.folds, examples.size());
    return options.run(context, name, examples, make_folds(examples, folds, options.seed));
  }
  const std::size_t training = examples.size();
  for (GraphExample& example : TableInput{arguments.test}.graphs(context))
    examples.push_back(std::move(example));
  return options.run(context, name, examples, split_at(training, examples.size()));
}

}  // namespace

void run(Context& context, const CompareArguments& arguments) {
  if (!arguments.test.empty()) context.refuse({"--folds"}, "and --test exclude each other");
  const Report report =
      std::visit([&](auto examples) { return compare(context, arguments, std::move(examples)); },
                 arguments.data.training_examples(context));
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
