// The alpha-expansion of Veksler and Delong's gco-v3, to convergence. Its licence allows research use only,
// so it comes from the folder that ARCUT_PEERS names.
#pragma once

#include <vector>

#include "arcut/game/potts.hpp"
#include "vision/problems.hpp"

namespace arcut::bench {

// Of four neighbours and one weight. `costs` are the evidence, negated.
ClassLabelling gco_expansion(const GridProblem& problem, std::vector<int>& costs);

// The weights must be whole.
ClassLabelling gco_expansion(const PottsGame& game, std::vector<int>& costs);

}  // namespace arcut::bench
