// Label completion. Nothing reads the labels in a file as input unless an option here asks for it.
#pragma once

#include <string>
#include <vector>

#include "arcut/tasks/model.hpp"
#include "context.hpp"
#include "text.hpp"

namespace arcut::cli {

// The named labels of every row, with kUnknown for the others.
LabelMatrix only_labels(const Dataset& data, const std::vector<std::string>& names);

// Notes where a model is used otherwise than it was trained.
void note_completion_mismatch(const Context& context, const MultiLabelModel& model, bool completing);

void refuse_completion_for_filling(const Context& context);
void refuse_completion_for_graphs(const Context& context);

}  // namespace arcut::cli
