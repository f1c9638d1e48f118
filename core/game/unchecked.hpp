// For solvers, which check their game once and then ask these many times. The public functions of the same
// names check their arguments first.
#pragma once

#include "arcut/game/game.hpp"
#include "arcut/game/potts.hpp"

namespace arcut::unchecked {

double potential(const Game& game, std::span<const Label> labels);
double potential(const PottsGame& game, std::span<const int> labels);
Reply predictor_reply(const Game& game, std::span<const double> adversary, double expected_potential);

}  // namespace arcut::unchecked
