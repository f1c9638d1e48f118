#include "arcut/tasks/fill.hpp"

#include "arcut/data/links.hpp"
#include "arcut/error.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

Report describe_filling(const FillTrainer& trainer) {
  Json entries = Json::array();
  TextTable table("lr");
  table.add({"Column", "Classes", "Filled", "Validated", "Error", "Constant", "Graph", "Features"});
  std::size_t filled = 0;
  for (std::size_t k = 0; k < trainer.columns().size(); ++k) {
    const FilledColumn& column = trainer.columns()[k];
    const Target& target = trainer.target(k);
    const std::string graph(column.used_links ? "links" : name_of(column.graph));
    const std::string features(name_of(column.features));
    const bool validated = column.validated > 0;
    entries.push_back({{"name", target.name},
                       {"classes", target.classes},
                       {"filled", column.filled},
                       {"validated", column.validated},
                       {"validation_error", validated ? Json(column.validation_error) : Json()},
                       {"constant_error", validated ? Json(column.constant_error) : Json()},
                       {"beats_constant", column.beats_constant},
                       {"graph", graph},
                       {"features", features}});
    table.add({target.name, std::to_string(target.classes.size()), std::to_string(column.filled),
               std::to_string(column.validated), validated ? fixed(column.validation_error) : "-",
               validated ? fixed(column.constant_error) : "-", graph, features});
    filled += column.filled;
  }
  return {{{"filled", filled}, {"columns", entries}},
          table.text() +
              "Error is on labelled rows while they were hidden; Constant is that of the commonest class.\n"};
}

void warn_of_doubt(const Target& target, const FilledColumn& column) {
  const std::string name = "\"" + printable(target.name) + "\"";
  if (column.validated == 0) {
    warn(name + " has too few labels to measure the error, so check what was filled in");
  } else if (column.validation_error >= column.constant_error) {
    warn(name + " was predicted no better than by its commonest class, so do not trust what was filled in");
  } else if (!column.beats_constant) {
    warn(name + " was predicted better than by its commonest class, but " +
         count_of(column.validated, "label") +
         " are too few to be sure of that, so check what was filled in");
  }
}

}  // namespace

Report run(Context& context, const FillArguments& arguments) {
  FillOptions options = arguments.options;
  if (arguments.data.columns.labels.empty())
    throw UsageError("name the columns to fill with --labels, such as --labels last");
  if (options.graph == FillGraph::kNone) context.refuse({"--neighbours"}, "needs a graph");
  if (options.features == FillFeatures::kNone) context.refuse({"--lambda"}, "needs features");
  if (arguments.links.empty()) context.refuse({"--id"}, "needs --links");
  if (arguments.id.empty()) context.refuse({"--links"}, "needs --id, the column that holds its ids");
  options.parallel = context.parallel();
  options.with_model = !arguments.model.empty();
  const OutputFile output = context.output(arguments.output);
  const std::optional<OutputFile> model_file =
      arguments.model.empty() ? std::nullopt : std::optional(context.output(arguments.model));

  const Table table = arguments.data.table(context);
  if (table.format() != TableFormat::kCsv)
    throw Error(table.name() + ": only a CSV or TSV table can be filled");
  Notes notes;
  ColumnChoice choice = arguments.data.chosen_columns(context, table);
  if (!arguments.links.empty()) {
    options.links = read_links(context.read_text(arguments.links), display_name(arguments.links), table,
                               arguments.id, notes);
    choice.ignore.push_back(arguments.id);
  }
  ClassData data = class_data(table, choice, notes);
  context.notes(notes);
  const std::vector<TargetCells> targets = std::move(data.targets);
  FillTrainer trainer(std::move(data), std::move(options));
  for (ProgressBar bar = context.progress_bar(); !trainer.done();
       bar.show(trainer.progress().fraction, "filling")) {
    trainer.step();
  }

  const std::string csv = write_filled(table, targets, trainer.columns(), arguments.scores);
  if (model_file) model_file->write(write_model(trainer.model()));
  write_text(output, csv);
  for (std::size_t k = 0; k < trainer.columns().size(); ++k) {
    if (!arguments.links.empty() && !trainer.columns()[k].used_links)
      context.note("The links made it harder to predict \"" + printable(trainer.target(k).name) +
                   "\", so it was filled without them.");
    warn_of_doubt(trainer.target(k), trainer.columns()[k]);
  }
  return describe_filling(trainer);
}

}  // namespace arcut::cli
