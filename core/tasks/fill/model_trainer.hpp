// Trains an ordinary classifier on a filled table.
//
// Filled classes are a smooth function of the features, so a classifier foretells them far better than it
// does true ones, and probabilities that were fitted to them would be too sure. They are fitted to the given
// classes and, for a filled row, to a class drawn from that row's own calibrated probabilities.
#pragma once

#include <memory>

#include "arcut/tasks/fill.hpp"
#include "tasks/tables/training.hpp"

namespace arcut::filling {

std::unique_ptr<TableTraining> model_training(const ClassData& data, const std::vector<FilledColumn>& columns,
                                              const FillOptions& options);

}  // namespace arcut::filling
