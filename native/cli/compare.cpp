#include <memory>

#include "commands.hpp"
#include "comparison_report.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

struct Arguments {
  TableInput data;
  std::string test;
  ComparisonOptions comparison;
};

void run(Context& context, const Arguments& arguments) {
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

}  // namespace

Command compare_command() {
  const auto arguments = std::make_shared<Arguments>();
  Command command{"compare",
                  "Score ARC beside other multi-label methods on your table",
                  {"arcut compare songs.csv --labels 5-last --folds 3",
                   "arcut compare songs.csv --labels 5-last --test more-songs.csv --methods ml-knn,arc"},
                  [arguments](Context& context) { run(context, *arguments); }};
  command.argument("DATA", arguments->data.path, "CSV, TSV, ARFF or LIBSVM table with no blank labels");
  command.text("--test", "FILE", arguments->test, "Score on these rows, in place of cross-validation");
  arguments->comparison.add_to(command);
  arguments->data.add_column_options(command);
  arguments->data.add_format_options(command);
  return command;
}

}  // namespace arcut::cli
