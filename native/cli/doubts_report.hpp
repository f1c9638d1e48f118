// The labels that a model most disagrees with, as `--doubts` lists them.
#pragma once

#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "reports.hpp"
#include "table_input.hpp"

namespace arcut::cli {

// These add nothing to the report if `count` is 0.
void add_doubts(Report& report, Context& context, const MultiLabelModel& model, const Dataset& data,
                std::size_t count);
void add_doubts(Report& report, Context& context, const GraphModel& model, const GraphExamples& examples,
                std::size_t count);

}  // namespace arcut::cli
