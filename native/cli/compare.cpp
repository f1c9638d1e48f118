
#include "commands.hpp"
#include "comparison_report.hpp"
#include "table_input.hpp"

namespace arcut::cli {

void run(Context& context, const CompareArguments& arguments) {
  Dataset data = arguments.data.training_table(context);
  std::vector<Fold> folds;
  if (arguments.test.empty()) {
    folds = make_folds(data.features, arguments.comparison.folds, arguments.comparison.seed);
  } else {
    context.refuse({"--folds"}, "and --test exclude each other");
    const std::size_t training_rows = data.features.rows;
    const Dataset test = TableInput{arguments.test, arguments.data.read}.matching_table(context, data.schema);
    data = paper::concatenate(std::move(data), test);
    Fold& fold = folds.emplace_back();
    for (std::size_t r = 0; r < data.features.rows; ++r)
      (r < training_rows ? fold.train : fold.test).push_back(r);
  }
  const Report report =
      arguments.comparison.run(context, display_name(arguments.data.path), data, folds, nullptr);
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
