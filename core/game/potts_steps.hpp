// best_labelling and solve_by_relaxation in short steps, for a caller that may have to stop. They choose the
// solver by the number of classes. The game must outlive the last step.
#pragma once

#include "arcut/game/potts_bounds.hpp"
#include "base/steps.hpp"

namespace arcut {

Steps<ClassLabelling> label_in_steps(const PottsGame& game);
Steps<PottsSolution> solve_in_steps(const PottsGame& game, RelaxationOptions options = {});

}  // namespace arcut
