#include <memory>

#include "arcut/tasks/cross_validation.hpp"
#include "commands.hpp"
#include "evaluation_report.hpp"
#include "table_input.hpp"
#include "training_options.hpp"

namespace arcut::cli {
namespace {

struct Arguments {
  TableInput data;
  TrainingOptions training;
  std::size_t folds = 5;
};

struct FoldReport {
  Evaluation evaluation;
  Convergence convergence;
  Report settings{Json::object(), ""};
};

std::vector<FoldReport> validate(Context& context, const Arguments& arguments, Dataset data) {
  MultiLabelOptions options = arguments.training.for_table(context, data.schema);
  CrossValidation validation(std::move(data), std::move(options), arguments.folds);
  for (ProgressBar bar = context.progress_bar(); !validation.done(); validation.step()) {
    bar.show(validation.fraction(), "fold " + std::to_string(validation.folds().size() + 1));
  }
  std::vector<FoldReport> reports;
  for (const FoldResult& fold : validation.folds()) {
    reports.push_back({fold.evaluation, fold.convergence, describe(fold.settings)});
  }
  return reports;
}

std::vector<FoldReport> validate(Context& context, const Arguments& arguments,
                                 const GraphExamples& examples) {
  const GraphOptions options = arguments.training.for_graphs(context);
  const auto select = [&](const std::vector<std::size_t>& chosen) {
    GraphExamples part;
    for (const std::size_t e : chosen) part.push_back(examples[e]);
    return part;
  };
  ProgressBar bar = context.progress_bar();
  std::vector<FoldReport> reports;
  for (const Fold& fold : make_folds(examples, arguments.folds, arguments.training.seed())) {
    const GraphModel model =
        train_to_end(GraphTrainer(select(fold.train), options), bar, reports.size(), arguments.folds);
    reports.push_back({evaluate(model, select(fold.test), options.parallel), model.convergence});
  }
  return reports;
}

void run(Context& context, const Arguments& arguments) {
  const std::vector<FoldReport> folds =
      std::visit([&](auto examples) { return validate(context, arguments, std::move(examples)); },
                 arguments.data.training_examples(context));

  std::vector<Evaluation> evaluations;
  std::vector<double> losses;
  Json listed = Json::array();
  TextTable table("rrl");
  table.add({"Fold", "Hamming", folds[0].settings.text.empty() ? "" : "Settings"});
  for (const FoldReport& fold : folds) {
    const std::string number = std::to_string(listed.size() + 1);
    warn_unless_converged(fold.convergence, "fold " + number);
    evaluations.push_back(fold.evaluation);
    if (fold.evaluation.scored > 0) losses.push_back(fold.evaluation.hamming);
    table.add(
        {number, fold.evaluation.scored > 0 ? fixed(fold.evaluation.hamming) : "-", fold.settings.text});
    listed.push_back({{"hamming", fold.evaluation.hamming},
                      {"gap", fold.convergence.gap},
                      {"converged", fold.convergence.converged}});
    listed.back().update(fold.settings.json);
  }
  const Spread spread = Spread::of(losses);
  table.add({"±", fixed(spread.deviation), "standard deviation"});

  Report report = describe(pool(evaluations));
  report.json["hamming_deviation"] = spread.deviation;
  report.json["folds"] = std::move(listed);
  context.report(report.json, report.text + "\n" + table.text());
}

}  // namespace

Command cv_command() {
  const auto arguments = std::make_shared<Arguments>();
  Command command{
      "cv",
      "Cross-validate: train and score on each fold",
      {"arcut cv songs.csv --labels happy,calm", "arcut cv songs.csv --labels 5-last --folds 10 --loss hinge",
       "arcut cv songs.csv --labels 5-last --given 0.5"},
      [arguments](Context& context) { run(context, *arguments); }};
  command.argument("DATA", arguments->data.path, "CSV, TSV, ARFF or LIBSVM table, or graphs in JSON");
  command.whole("--folds", arguments->folds, {2},
                "Each is scored by a model tuned and trained on the others");
  arguments->data.add_column_options(command);
  arguments->training.add_to(command);
  arguments->data.add_format_options(command);
  return command;
}

}  // namespace arcut::cli
