// Linked into the smaller module in place of the core's own definitions, which keeps the Potts solvers out.
#include "arcut/error.hpp"
#include "tasks/graphs/many_classes.hpp"

namespace arcut {
namespace {

[[noreturn]] void refuse() {
  throw Error("more than two classes need the whole library: import from 'arcut', not from 'arcut/lite'");
}

}  // namespace

void require_fit_for_classes(const std::vector<GraphExample>& /*examples*/, std::size_t /*classes*/,
                             const GraphOptions& /*options*/) {
  refuse();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as the core declares it
LabelledLoss loss_of_classes(std::vector<SharedExample> /*examples*/, std::size_t /*classes*/,
                             const SharedWeights& /*shape*/, const SharedOptions& /*options*/) {
  refuse();
}

GraphPrediction predict_classes(const GraphModel& /*model*/, const GraphExample& /*example*/) {
  refuse();
}

Labelling best_classes(const GraphModel& /*model*/, const GraphExample& /*example*/) {
  refuse();
}

Evaluation evaluate_classes(const GraphModel& /*model*/, std::span<const GraphExample> /*examples*/,
                            const ParallelFor& /*parallel*/) {
  refuse();
}

}  // namespace arcut
