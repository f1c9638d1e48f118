#include "table_input.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "arcut/data/graph_files.hpp"
#include "arcut/error.hpp"

namespace arcut::cli {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, const std::string& extension) {
  return lower_case(path.extension().string()) == extension;
}

// "yeast" starts "yeast", "yeast-train" and "yeastTrain-2", but not "yeasts".
bool starts_name(const std::string& start, const std::string& name) {
  if (!lower_case(name).starts_with(lower_case(start))) return false;
  const auto next = static_cast<unsigned char>(name[start.size()]);
  return std::islower(next) == 0 && std::isdigit(next) == 0;
}

// The XML file with the longest name that starts the table's; empty if there is none.
fs::path xml_beside(const fs::path& table) {
  std::string best;
  std::error_code unlisted;
  for (const auto& entry : fs::directory_iterator(table.parent_path() / ".", unlisted)) {
    const std::string name = entry.path().filename().string();
    if (has_extension(name, ".xml") && starts_name(entry.path().stem().string(), table.stem().string()) &&
        std::pair(name.size(), name) > std::pair(best.size(), best)) {
      best = name;
    }
  }
  return best.empty() ? fs::path() : table.parent_path() / best;
}

std::vector<std::string> labels_beside(Context& context, const std::string& table_path) {
  const std::string advice =
      "name the label columns with --labels, such as --labels happy,calm or --labels last";
  const std::string xml = xml_beside(table_path).string();
  if (xml.empty()) throw Error(display_name(table_path) + ": " + advice);
  const std::string text = context.read_side_text(xml);
  try {
    std::vector<std::string> labels = read_label_xml(text, xml);
    context.note("the labels are those named in " + xml);
    return labels;
  } catch (const Error& error) {
    throw Error(error.what() + ("; mend it, or " + advice));
  }
}

Table parse_table(Context& context, const TableInput& input, std::string text) {
  if (holds_graph_examples(text)) throw Error(display_name(input.path) + " is JSON, but a table is needed");
  Table table = read_table(std::move(text), display_name(input.path), input.read);
  context.notes(table.notes());
  return table;
}

Dataset encode_for_training(Context& context, const TableInput& input, const Table& table) {
  Notes notes;
  Dataset data = training_data(table, input.chosen_columns(context, table), notes);
  context.notes(notes);
  return data;
}

GraphExamples parse_graphs(const Context& context, const std::string& path, const std::string& text) {
  context.refuse(
      {"--labels", "--ignore", "--categories", "--format", "--separator", "--decimal", "--header", "--skip",
       "--missing", "--literal", "--numbers", "--tags", "--positive", "--groups", "--keep"},
      "applies to tables, not to graphs");
  return read_graph_examples(text, display_name(path));
}

// The indices of the labels that --given-labels names. A target's name stands for all of its labels. One
// class of a target cannot be named, since knowing it would reveal the others.
std::vector<std::size_t> find_labels(const Schema& schema, const std::vector<std::string>& typed) {
  std::vector<std::string> known;
  std::vector<std::size_t> starts;
  for_each_target(with_tags_apart(schema.targets), [&](const Target& target, std::size_t first) {
    known.push_back(target.name);
    starts.push_back(first);
  });
  starts.push_back(label_count(schema.targets));
  const auto position = [&](const std::string& name) {
    return static_cast<std::size_t>(std::find(known.begin(), known.end(), name) - known.begin());
  };
  std::vector<std::string> names;
  for (const std::string& entry : typed) {
    if (position(entry) < known.size()) {
      names.push_back(entry);  // a name may hold a comma
    } else {
      split_at_commas(entry, names);
    }
  }
  std::vector<std::size_t> found;
  for (const std::string& name : names) {
    const std::size_t k = position(name);
    if (k == known.size())
      throw Error("the model has no label \"" + name + "\"; its labels are " + some_of(known));
    for (std::size_t label = starts[k]; label < starts[k + 1]; ++label) found.push_back(label);
  }
  return found;
}

}  // namespace

Table TableInput::table(Context& context) const {
  return parse_table(context, *this, context.read_text(path));
}

std::variant<Dataset, GraphExamples> TableInput::training_examples(Context& context) const {
  std::string text = context.read_text(path);
  if (holds_graph_examples(text)) return parse_graphs(context, path, text);
  return encode_for_training(context, *this, parse_table(context, *this, std::move(text)));
}

Dataset TableInput::training_table(Context& context) const {
  return encode_for_training(context, *this, table(context));
}

Table TableInput::table(Context& context, const Schema& schema) const {
  return TableInput{path, as_trained(read, schema)}.table(context);
}

Dataset TableInput::matching_table(Context& context, const Schema& schema) const {
  Notes notes;
  Dataset data = matching_data(table(context, schema), schema, notes);
  context.notes(notes);
  return data;
}

GraphExamples TableInput::graphs(Context& context) const {
  const std::string text = context.read_text(path);
  if (!holds_graph_examples(text)) {
    throw Error(display_name(path) + " does not hold graphs, but the model was trained on graphs");
  }
  return parse_graphs(context, path, text);
}

ColumnChoice TableInput::chosen_columns(Context& context, const Table& table) const {
  ColumnChoice choice = columns;
  const auto any_column = [&](const auto& test) {
    return std::any_of(table.columns().begin(), table.columns().end(), test);
  };
  const bool declared = any_column([](const Column& column) { return column.label; });
  // Mulan's files may hold a -C that was never meant for MEKA.
  const bool overruled = declared && table.format() == TableFormat::kArff && !xml_beside(path).empty();
  if (choice.labels.empty() && (!declared || overruled)) {
    choice.labels = labels_beside(context, path);
  } else if (choice.labels.size() == 1 && has_extension(choice.labels[0], ".xml") &&
             !any_column([&](const Column& column) { return column.name == choice.labels[0]; })) {
    choice.labels = read_label_xml(context.read_side_text(choice.labels[0]), choice.labels[0]);
  }
  return choice;
}

Model load_model(Context& context, const std::string& path) {
  const std::string text = context.read(path);
  try {
    return read_model(text, display_name(path));
  } catch (const Error&) {
    if (!has_extension(path, ".csv") && !has_extension(path, ".tsv") && !has_extension(path, ".arff")) throw;
    throw Error(path + " is not a model; name the model first, then the data");
  }
}

LabelMatrix only_labels(const Dataset& data, const std::vector<std::string>& names) {
  LabelMatrix given(data.labels.rows, data.labels.columns, kUnknown);
  for (const std::size_t label : find_labels(data.schema, names)) {
    bool present = false;
    for (std::size_t r = 0; r < given.rows; ++r) {
      given(r, label) = data.labels(r, label);
      present = present || given(r, label) != kUnknown;
    }
    if (!present)
      throw Error("the data has no values for the given label \"" + label_names(data.schema.targets)[label] +
                  "\"");
  }
  return given;
}

void note_completion_mismatch(const Context& context, const MultiLabelModel& model, bool completing) {
  if (completing == (model.settings.given > 0)) return;
  context.note(completing
                   ? "this model gains little from given labels; train one with --given 0.5"
                   : "this model was trained to complete labels, but none are given; see --given-labels");
}

void refuse_completion_for_filling(const Context& context) {
  context.refuse({"--complete", "--given", "--given-labels"},
                 "is for multi-label models, not for one from arcut fill");
}

void refuse_completion_for_graphs(const Context& context) {
  context.refuse({"--complete", "--given", "--given-labels"},
                 "applies to tables; a graph lists its own \"known\" labels");
}

}  // namespace arcut::cli
