#include "completion.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

// A target's name stands for all of its labels. A class has no name here: it would give its rivals away.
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
