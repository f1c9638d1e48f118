#pragma once

#include "arcut/scoring/evaluation.hpp"
#include "reports.hpp"

namespace arcut::cli {

// The wrong rows and confusion matrix of each class column, the table by label, then the totals.
Report describe(const Evaluation& evaluation);

}  // namespace arcut::cli
