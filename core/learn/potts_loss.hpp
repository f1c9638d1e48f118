// The mean loss of a free node among many classes, on the relaxed game: R − Ψ(y). Any distributions q give a
// plane below it and any flows a value above it, so cutting planes end on a true gap however roughly each
// game is solved.
#pragma once

#include "arcut/game/potts.hpp"
#include "learn/shared_loss.hpp"

namespace arcut {

// The labels are classes from 0. A graph's unary terms and node factors come in runs of `classes` a node.
// `shape` has as many weights as there are features. Reads the options' loss and parallel.
LabelledLoss potts_loss(std::vector<SharedExample> examples, std::size_t classes, const SharedWeights& shape,
                        const SharedOptions& options);

// What such a graph has weighed, as a game with no node known.
PottsGame in_rows(Game weighed, std::size_t classes);

// Adds 1 to each wrong class of each free node, so that the best Ψ is the hinge's maximum.
void add_errors(PottsGame& game, std::span<const int> truth);

}  // namespace arcut
