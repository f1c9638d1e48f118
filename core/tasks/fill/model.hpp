// Trains an ordinary classifier on a filled table.
//
// Filled classes are a smooth function of the features, so they are far easier to predict than true ones, and
// probabilities that were fitted to them would be too sure. So those are fitted to classes that are drawn
// from each row's calibrated probabilities, where a column has them.
#pragma once

#include "arcut/tasks/fill.hpp"
#include "tasks/tables/training.hpp"

namespace arcut::filling {

TableTraining model_training(const Dataset& data, std::span<const FilledColumn> columns,
                             const FillOptions& options);

}  // namespace arcut::filling
