// The statistical tests by which a user's links are kept or dropped.
#pragma once

#include <map>
#include <span>

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"

namespace arcut::filling {

// By row, for the labelled rows that validation hid.
using BrierScores = std::map<std::size_t, double>;

double mean_of(const BrierScores& scores);

// A hundred labels measure a difference in error only to within several points, so the user's links get the
// benefit of the doubt. The evidence is against them in two cases:
//
// - the hidden rows score clearly worse with the links than without them;
// - they score worse at all, and linked rows have features no more alike than those of random pairs.
//
// Unlike features alone prove nothing, since the features may say nothing about the classes.
bool evidence_is_against_links(const BrierScores& with_links, const BrierScores& without_links,
                               const Matrix<float>& points, std::span<const Edge> links);

}  // namespace arcut::filling
