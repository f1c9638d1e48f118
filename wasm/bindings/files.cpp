#include "arcut/data/encode.hpp"
#include "arcut/data/graph_files.hpp"
#include "arcut/data/label_vectors.hpp"
#include "arcut/data/links.hpp"
#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/tasks/fill.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

// A table crosses as its text, so that JavaScript holds no handle to it.
struct TableFile {
  std::string text;
  std::string name;
  ReadOptions options;

  Table read() && { return read_table(std::move(text), name, options); }
  Table read(const Schema& schema) && {
    return read_table(std::move(text), name, as_trained(options, schema));
  }

  ARCUT_FIELDS(text, name, options)
};

val preview_table(TableFile file, std::size_t max_rows, std::size_t max_columns) {
  const Table table = std::move(file).read();
  const val preview = object({{"format", table.format()},
                              {"rows", table.rows()},
                              {"columns", table.columns()},
                              {"cells", table.preview(max_rows, max_columns)}});
  return with_notes(preview, table.notes());
}

val read_training_data(TableFile file, const ColumnChoice& choice) {
  const Table table = std::move(file).read();
  Notes notes = table.notes();
  const val read = object({{"data", training_data(table, choice, notes)}});
  return with_notes(read, notes);
}

val read_test_data(TableFile file, const Schema& schema) {
  const Table table = std::move(file).read(schema);
  Notes notes = table.notes();
  const val read = object({{"data", matching_data(table, schema, notes)}});
  return with_notes(read, notes);
}

val read_features(TableFile file, const Schema& schema, const std::vector<std::string>& keep) {
  const Table table = std::move(file).read(schema);
  Notes notes = table.notes();
  const val read =
      object({{"kept", text_columns(table, keep)}, {"features", matching_features(table, schema, notes)}});
  return with_notes(read, notes);
}

struct TableRequest {
  bool scores = false;
  bool probabilities = false;
  bool with_model = false;
  std::optional<std::string> id;

  ARCUT_FIELDS(scores, probabilities, with_model, id)
};

int start_fill_table(TableFile file, ColumnChoice choice, FillOptions options, const TableRequest& request,
                     std::optional<TableFile> links) {
  if (links.has_value() != request.id.has_value()) throw Error("links and id need each other");
  const Table table = std::move(file).read();
  Notes notes = table.notes();
  if (links && request.id) {
    options.links = read_links(std::move(links->text), links->name, table, *request.id, notes);
    choice.ignore.push_back(*request.id);
  }
  options.probabilities = request.probabilities;
  options.with_model = request.with_model;
  ClassData data = class_data(table, choice, notes);
  auto result = [table, targets = data.targets, notes, request](const FillTrainer& trainer) {
    const std::string csv = write_filled(table, targets, trainer.columns(), request.scores);
    const auto model = request.with_model ? std::optional(trainer.model()) : std::nullopt;
    return with_notes(object({{"csv", csv}, {"columns", trainer.columns()}, {"model", model}}), notes);
  };
  return start_job(FillTrainer(std::move(data), std::move(options)), std::move(result));
}

template <class Value>
std::string write_table(const Schema& schema, const Matrix<Value>& values, std::span<const TextColumn> kept) {
  return write_predictions(schema, values, kept);
}

template <class Kind>
std::string write_one_model(Kind model) {
  return write_model(std::move(model));
}

template <class... Kinds>
Model read_one_model(std::string_view json, const std::string& name) {
  Model model = read_model(json, name);
  if ((std::holds_alternative<Kinds>(model) || ...)) return model;
  constexpr std::array<const char*, std::variant_size_v<Model>> kReaders{"readModel", "readGraphModel",
                                                                         "readFillModel", "readSegmentModel"};
  throw Error(name + ": a model of another kind, for " + kReaders.at(model.index()));
}

}  // namespace

val with_notes(val result, Notes notes) {
  put(result, "notes", to_js(notes));
  std::erase_if(notes, [](const Note& note) { return !note.warning; });
  put(result, "warnings", to_js(notes));
  return result;
}

val Convert<Schema>::write(const Schema& schema) {
  const std::vector<std::string> names = label_names(schema.targets);
  const std::vector<std::string> no_and_yes{"0", "1"};
  std::vector<val> labels;
  for (const Target& target : schema.targets) {
    const auto& classes = target.kind == TargetKind::kTwoValued ? target.classes : no_and_yes;
    for (std::size_t k = 0; k < target.width(); ++k)
      labels.push_back(object({{"name", names[labels.size()]}, {"classes", classes}}));
  }
  val written = ConvertRecord<Schema>::write(schema);
  put(written, "labels", to_js(labels));
  return written;
}

void Convert<Schema>::read(const Input& input, Schema& schema) {
  ConvertRecord<Schema>::read(input.tidied("without", val("labels")), schema);
}

EMSCRIPTEN_BINDINGS(files) {
  bind<preview_table>("previewTable file maxRows=10 maxColumns=1000");
  bind<read_training_data>("readTrainingData file options");
  bind<read_test_data>("readTestData file schema");
  bind<read_features>("readFeatures file schema ?keep");
  bind<start_fill_table>("startFillTable file options options options ?links");
  bind<read_label_xml>("readLabelXml text name=labels");
  bind<read_label_vectors>("readLabelVectors text labels name=vectors");
  bind<write_table<Label>>("writeLabels schema labels ?kept");
  bind<write_table<double>>("writeScores schema scores ?kept");
  bind<write_probabilities>("writeProbabilities schema probabilities ?kept");
  bind<read_game_file>("readGameFile json name=game");
  bind<read_graph_examples>("readGraphs json name=graphs");
  bind<write_graph_examples>("writeGraphs examples");
  bind<write_one_model<MultiLabelModel>>("writeModel model");
  bind<write_one_model<GraphModel>>("graph.writeModel model");
  bind<write_one_model<FillModel>>("version1.writeModel model");
  bind<write_one_model<SegmentModel>>("segment.writeModel model");
  bind<read_one_model<SegmentModel>>("readSegmentModel json name=model");
  bind<read_one_model<MultiLabelModel>>("readModel json name=model");
  bind<read_one_model<MultiLabelModel, FillModel>>("readFillModel json name=model");
  bind<read_one_model<GraphModel>>("readGraphModel json name=model");
}

}  // namespace arcut::js
