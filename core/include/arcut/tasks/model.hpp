// A model of any task, and its file: a JSON object of the model's own fields, after its format and kind.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "arcut/tasks/fill_model.hpp"
#include "arcut/tasks/graph_model.hpp"
#include "arcut/tasks/multi_label_model.hpp"
#include "arcut/tasks/segment_model.hpp"

namespace arcut {

// Whatever a model file can hold.
using Model = std::variant<MultiLabelModel, GraphModel, FillModel, SegmentModel>;

// The file's text, in the newest format. Throws Error if the model is not valid.
std::string write_model(const Model& model);

// `name` is for messages. Throws Error for a damaged model or a newer format.
Model read_model(std::string_view json, std::string_view name = "model");

}  // namespace arcut
