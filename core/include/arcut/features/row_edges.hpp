// Edges between the rows of a table, taken as points.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"

namespace arcut {

// Joins each point to its nearest, each pair once: exactly for few points or few columns, and otherwise
// nearly so. An edge's weight is a Gaussian similarity whose width follows the density around its ends.
std::vector<Edge> neighbour_edges(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed = 1,
                                  const ParallelFor& parallel = serial_for);

// Throws Error past kMaxCompleteRows.
void require_complete_size(std::size_t rows);

// Every pair, weighted by a Gaussian similarity.
std::vector<Edge> complete_edges(const Matrix<float>& points);

}  // namespace arcut
