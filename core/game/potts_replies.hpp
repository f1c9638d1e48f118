// The parts of a round of double oracle among many classes.
#pragma once

#include "arcut/game/potts_bounds.hpp"

namespace arcut {

Matrix<double> marginals(const std::vector<ClassLabelling>& labellings, const std::vector<double>& mix,
                         std::size_t classes);

// The predictor's best reply. At a known node the likeliest class is the known one, and no error.
PottsReply likeliest_classes(const Matrix<double>& adversary, double expected_potential);

// Sets the unary terms of a copy of the game so that its Ψ is the payoff against this predictor.
void add_expected_errors(const PottsGame& game, const Matrix<double>& predictor, PottsGame& augmented);

}  // namespace arcut
