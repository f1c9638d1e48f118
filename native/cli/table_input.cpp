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

}  // namespace arcut::cli
