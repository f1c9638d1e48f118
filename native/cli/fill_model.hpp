// What predict, eval and inspect do with a model from `arcut fill`.
#pragma once

#include <vector>

#include "arcut/tasks/fill.hpp"
#include "reports.hpp"

namespace arcut::cli {

std::vector<FilledColumn> predict_classes(Context& context, const Table& table, const FillModel& model);

// The share of labelled cells whose class the model gets wrong.
Report score_classes(Context& context, const Table& table, const FillModel& model);

Report describe(const FillModel& model);

}  // namespace arcut::cli
