#pragma once

#include <vector>

#include "cuts/solver.hpp"
#include "job.hpp"

namespace arcut::bench {

// `count` problems of the family that `graph` names. Capacities are multiples of 2^-16, so that sums are
// exact and no solver's tolerance matters.
std::vector<CutProblem> cut_problems(const Arguments& arguments);

double cut_capacity(const CutProblem& problem, const Sides& sides);

}  // namespace arcut::bench
