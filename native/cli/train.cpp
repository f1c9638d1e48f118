// The subcommands train and cv, which take the same options.
#include <algorithm>

#include "arcut/data/label_vectors.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

// This and graph_options throw UsageError for an option that would have no effect.
MultiLabelOptions table_options(Context& context, const TrainingOptions& training, const Schema& schema) {
  const std::string& label_vectors = training.label_vectors;
  MultiLabelOptions options = training.typed;
  options.parallel = context.parallel();
  if (options.features == FeatureKind::kLinear)
    context.refuse({"--gamma", "--max-rank", "--landmarks"}, "needs kernel features");
  if (options.edges == EdgeKind::kNone) context.refuse({"--mu", "--partners"}, "needs edges");
  const auto has_costs = [](const Target& target) { return target.kind != TargetKind::kClasses; };
  if (options.miss_cost != 1 && std::none_of(schema.targets.begin(), schema.targets.end(), has_costs))
    warn("--miss-cost changes nothing here: among more than two classes every error costs 1");
  if (!label_vectors.empty() && !context.typed("--edges")) options.edges = EdgeKind::kVectors;
  if (options.edges != EdgeKind::kVectors) {
    context.refuse({"--label-vectors"}, "goes with --edges vectors");
    return options;
  }
  if (label_vectors.empty()) throw UsageError("--edges vectors needs --label-vectors FILE");

  LabelVectors found = read_label_vectors(context.read_side_text(label_vectors), label_names(schema.targets),
                                          display_name(label_vectors));
  if (!found.missing.empty()) {
    warn(display_name(label_vectors) + " has no vector for " + count_of(found.missing.size(), "label") +
         ": " + some_of(found.missing));
  }
  options.label_vectors = std::move(found.vectors);
  return options;
}

GraphOptions graph_options(Context& context, const MultiLabelOptions& typed) {
  context.refuse(
      {"--scaling", "--gamma", "--max-rank", "--landmarks", "--given", "--label-vectors", "--partners"},
      "applies to tables, not to graphs");
  if (typed.features == FeatureKind::kKernel) throw UsageError("graphs take linear features only");
  if (typed.edges == EdgeKind::kVectors) throw UsageError("graphs bring their own edge features");
  return {.loss = typed.loss,
          .lambda = typed.lambda,
          .mu = typed.mu,
          .edges = typed.edges != EdgeKind::kNone,
          .miss_cost = typed.miss_cost,
          .label_noise = typed.label_noise,
          .gap = typed.gap,
          .max_iterations = typed.max_passes,
          .parallel = context.parallel()};
}

MultiLabelModel fit(Context& context, const TrainingOptions& training, Dataset data) {
  MultiLabelOptions options = table_options(context, training, data.schema);
  return train_to_end(context, MultiLabelTrainer(std::move(data), std::move(options)));
}

GraphModel fit(Context& context, const TrainingOptions& training, GraphExamples examples) {
  const GraphOptions options = graph_options(context, training.typed);
  GraphModel model = train_to_end(context, GraphTrainer(std::move(examples), options));
  if (options.label_noise && *options.label_noise != model.label_noise) {
    warn(describe(*options.label_noise).text + " is more than these labels allow, so training used " +
         (model.mended ? "--label-noise auto" : describe(model.label_noise).text));
  }
  return model;
}

std::size_t size_of(const Dataset& data) {
  return data.features.rows;
}

std::size_t size_of(const GraphExamples& examples) {
  return examples.size();
}

CrossValidation prepare(Context& context, const CvArguments& arguments, Dataset data) {
  MultiLabelOptions options = table_options(context, arguments.training, data.schema);
  return {std::move(data), std::move(options), arguments.folds};
}

CrossValidation prepare(Context& context, const CvArguments& arguments, GraphExamples examples) {
  const MultiLabelOptions& typed = arguments.training.typed;
  return {std::move(examples), graph_options(context, typed), arguments.folds, typed.seed};
}

}  // namespace

Report run(Context& context, const TrainArguments& arguments) {
  const OutputFile output = context.output(arguments.output);
  const auto train_and_save = [&](auto examples) -> Report {
    constexpr bool kGraphs = std::is_same_v<decltype(examples), GraphExamples>;
    const std::size_t count = size_of(examples);
    const auto to_check = arguments.doubts > 0 ? examples : decltype(examples)();
    auto model = fit(context, arguments.training, std::move(examples));
    warn_unless_converged(model.convergence);
    Report report = describe(model);
    report.json["examples"] = count;
    if (arguments.doubts > 0)
      add_doubts(report, find_doubts(model, to_check, arguments.doubts, context.parallel()), kGraphs);
    write_text(output, write_model(std::move(model)));
    return {report.json, "Trained on " + count_of(count, "example") + "\n" + report.text};
  };
  return std::visit(train_and_save, arguments.data.training_examples(context));
}

Report run(Context& context, const CvArguments& arguments) {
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
    const bool mended =
        fold.settings.label_noise != arguments.training.typed.label_noise.value_or(LabelNoise());
    const Report settings = table_rows ? describe(fold.settings) : describe_for_graphs(fold.settings, mended);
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
  return {report.json, report.text + "\n" + table.text()};
}

}  // namespace arcut::cli
