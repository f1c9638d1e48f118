
#include "arcut/tasks/cross_validation.hpp"
#include "commands.hpp"
#include "evaluation_report.hpp"
#include "table_input.hpp"
#include "training_options.hpp"

namespace arcut::cli {
namespace {

CrossValidation prepare(Context& context, const CvArguments& arguments, Dataset data) {
  MultiLabelOptions options = arguments.training.for_table(context, data.schema);
  return {std::move(data), std::move(options), arguments.folds};
}

CrossValidation prepare(Context& context, const CvArguments& arguments, GraphExamples examples) {
  return {std::move(examples), arguments.training.for_graphs(context), arguments.folds,
          arguments.training.typed.seed};
}

}  // namespace

void run(Context& context, const CvArguments& arguments) {
  auto examples = arguments.data.training_examples(context);
  const bool table_rows = std::holds_alternative<Dataset>(examples);
  CrossValidation validation =
      std::visit([&](auto& read) { return prepare(context, arguments, std::move(read)); }, examples);
  for (ProgressBar bar = context.progress_bar(); !validation.done(); validation.step()) {
    bar.show(validation.fraction(), "fold " + std::to_string(validation.folds().size() + 1));
  }

  std::vector<double> losses;
  Json listed = Json::array();
  TextTable table("rrl");
  table.add({"Fold", "Hamming", "Settings"});
  for (const FoldResult& fold : validation.folds()) {
    const Report settings = table_rows ? describe(fold.settings) : describe_for_graphs(fold.settings);
    const std::string number = std::to_string(listed.size() + 1);
    warn_unless_converged(fold.convergence, "fold " + number);
    if (fold.evaluation.scored > 0) losses.push_back(fold.evaluation.hamming);
    table.add({number, fold.evaluation.scored > 0 ? fixed(fold.evaluation.hamming) : "-", settings.text});
    listed.push_back({{"hamming", fold.evaluation.hamming},
                      {"gap", fold.convergence.gap},
                      {"converged", fold.convergence.converged}});
    listed.back().update(settings.json);
  }
  const Spread spread = Spread::of(losses);
  table.add({"±", fixed(spread.deviation), "standard deviation"});

  Report report = describe(validation.pooled());
  report.json["hamming_deviation"] = spread.deviation;
  report.json["folds"] = std::move(listed);
  context.report(report.json, report.text + "\n" + table.text());
}

}  // namespace arcut::cli
