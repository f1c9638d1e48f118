#include "completion.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

std::vector<std::size_t> find_labels(const Schema& schema, const std::vector<std::string>& typed) {
  std::vector<std::string> known;
  for (const Schema::Target& label : schema.labels) known.push_back(label.name);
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
    found.push_back(position(name));
    if (found.back() == known.size()) {
      throw Error("the model has no label \"" + name + "\"; its labels are " + some_of(known));
    }
  }
  return found;
}

}  // namespace

void add_given_labels_option(Command& command, std::vector<std::string>& names) {
  command.list("--given-labels", "NAMES", names, "Take these labels from DATA and predict the rest");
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
      throw Error("the data has no values for the given label \"" + data.schema.labels[label].name + "\"");
  }
  return given;
}

void note_completion_mismatch(const Context& context, const MultiLabelModel& model, bool completing) {
  if (completing == (model.settings.given > 0)) return;
  context.note(completing
                   ? "this model gains little from given labels; train one with --given 0.5"
                   : "this model was trained to complete labels, but none are given; see --given-labels");
}

void refuse_completion_for_graphs(const Context& context) {
  context.refuse({"--complete", "--given", "--given-labels"},
                 "applies to tables; a graph lists its own \"known\" labels");
}

}  // namespace arcut::cli
