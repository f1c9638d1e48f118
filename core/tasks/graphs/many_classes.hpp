// All that graphs need only for more than two classes. The smaller WebAssembly module leaves it out.
#pragma once

#include "arcut/tasks/graphs.hpp"
#include "learn/shared_loss.hpp"

namespace arcut {

void require_fit_for_classes(const std::vector<GraphExample>& examples, std::size_t classes,
                             const GraphOptions& options);

LabelledLoss loss_of_classes(std::vector<SharedExample> examples, std::size_t classes,
                             const SharedWeights& shape, const SharedOptions& options);

GraphPrediction predict_classes(const GraphModel& model, const GraphExample& example);
Labelling best_classes(const GraphModel& model, const GraphExample& example);
Evaluation evaluate_classes(const GraphModel& model, std::span<const GraphExample> examples,
                            const ParallelFor& parallel);

}  // namespace arcut
