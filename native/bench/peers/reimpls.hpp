// EIBFS, Boykov and Kolmogorov's solver and pseudoflow, as tuned by Jensen, Jeppesen, Dahl and Dahl (TPAMI
// 2023). Their licences allow research use only, so they come from the folder that ARCUT_PEERS names.
#pragma once

#include "arcut/label.hpp"
#include "vision/problems.hpp"

namespace arcut::bench {

// Nodes in neither tree are kUnknown.
Labelling eibfs_cut(const GridProblem& problem);
Labelling tuned_bk_cut(const GridProblem& problem);
Labelling pseudoflow_cut(const GridProblem& problem);

}  // namespace arcut::bench
