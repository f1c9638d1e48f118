#include "arcut/data/encode.hpp"
#include "arcut/data/graph_files.hpp"
#include "arcut/data/label_vectors.hpp"
#include "arcut/data/write_csv.hpp"
#include "arcut/error.hpp"
#include "arcut/tasks/model.hpp"
#include "bind.hpp"
#include "table_file.hpp"

namespace arcut::js {
namespace {

struct TablePreview {
  TableFormat format = TableFormat::kCsv;
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> cells;

  ARCUT_FIELDS(format, rows, columns, cells)
};

struct LabelName {
  std::string name;
  std::vector<std::string> classes = {"0", "1"};

  ARCUT_FIELDS(name, classes)
};

// Adds to a reader's result its notes, and separately those of them that are warnings.
val with_notes(val result, const Notes& notes) {
  put(result, "notes", to_js(notes));
  put(result, "warnings", to_js(warnings_among(notes)));
  return result;
}

val preview_table(TableFile file, std::size_t max_rows, std::size_t max_columns) {
  const Table table = std::move(file).read();
  const TablePreview preview{table.format(), table.rows(), table.columns(),
                             table.preview(max_rows, max_columns)};
  return with_notes(to_js(preview), table.notes());
}

val read_training_data(TableFile file, const ColumnChoice& choice) {
  const Table table = std::move(file).read();
  Notes notes = table.notes();
  val read = val::object();
  put(read, "data", to_js(training_data(table, choice, notes)));
  return with_notes(read, notes);
}

val read_test_data(TableFile file, const Schema& schema) {
  const Table table = std::move(file).read(schema);
  Notes notes = table.notes();
  val read = val::object();
  put(read, "data", to_js(matching_data(table, schema, notes)));
  return with_notes(read, notes);
}

val read_features(TableFile file, const Schema& schema, const std::vector<std::string>& keep) {
  const Table table = std::move(file).read(schema);
  Notes notes = table.notes();
  val read = val::object();
  put(read, "kept", to_js(text_columns(table, keep)));
  put(read, "features", to_js(matching_features(table, schema, notes)));
  return with_notes(read, notes);
}

template <class Value>
std::string write_table(const Schema& schema, const Matrix<Value>& values, std::span<const TextColumn> kept) {
  return write_predictions(schema, values, kept);
}

template <class Kind>
std::string write_one_model(Kind model) {
  return write_model(std::move(model));
}

template <class Kind>
Kind read_one_model(std::string_view json, const std::string& name) {
  Model model = read_model(json, name);
  if (auto* wanted = std::get_if<Kind>(&model)) return std::move(*wanted);
  constexpr std::array<const char*, std::variant_size_v<Model>> kReaders{"readModel", "readGraphModel",
                                                                         "readFillModel", "readSegmentModel"};
  throw Error(name + ": a model of another kind, for " + kReaders.at(model.index()));
}

}  // namespace

val Convert<Schema>::write(const Schema& schema) {
  const std::vector<std::string> names = label_names(schema.targets);
  std::vector<LabelName> labels;
  for (const Target& target : schema.targets) {
    for (std::size_t k = 0; k < target.width(); ++k) {
      labels.push_back({names[labels.size()]});
      if (target.kind == TargetKind::kTwoValued) labels.back().classes = target.classes;
    }
  }
  val written = ConvertRecord<Schema>::write(schema);
  put(written, "labels", to_js(labels));
  return written;
}

void Convert<Schema>::read(const Input& input, Schema& schema) {
  Input stored = input;
  stored.value = input.checked("without", val("labels"));
  ConvertRecord<Schema>::read(stored, schema);
}

EMSCRIPTEN_BINDINGS(files) {
  bind<preview_table>("previewTable file maxRows maxColumns");
  bind<read_training_data>("readTrainingData file options");
  bind<read_test_data>("readTestData file schema");
  bind<read_features>("readFeatures file schema ?keep");
  bind<read_label_xml>("readLabelXml text name");
  bind<read_label_vectors>("readLabelVectors text labels name");
  bind<write_table<Label>>("writeLabels schema labels ?kept");
  bind<write_table<double>>("writeScores schema scores ?kept");
  bind<write_probabilities>("writeProbabilities schema probabilities ?kept");
  bind<read_game_file>("readGameFile json name");
  bind<read_graph_examples>("readGraphs json name");
  bind<write_graph_examples>("writeGraphs examples");
  bind<write_one_model<MultiLabelModel>>("writeMultiLabelModel model");
  bind<write_one_model<GraphModel>>("writeGraphModel model");
  bind<write_one_model<FillModel>>("writeFillModel model");
  bind<write_one_model<SegmentModel>>("writeSegmentModel model");
  bind<read_one_model<SegmentModel>>("readSegmentModel json name");
  bind<read_one_model<MultiLabelModel>>("readMultiLabelModel json name");
  bind<read_one_model<GraphModel>>("readGraphModel json name");
}

}  // namespace arcut::js
