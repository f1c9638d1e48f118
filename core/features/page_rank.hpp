// Features averaged by personalised PageRank, as in APPNP (Gasteiger, Bojchevski and Günnemann, ICLR 2019):
//
//   Z ← (1 − α) X + α D⁻¹ W Z,   ten times from Z = X.
//
// So a node gets the mean features of where a random walk from it stops. Here it comes before any learning.
#pragma once

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "features/csr_graph.hpp"

namespace arcut {

// `onward` is α. A node with no links keeps its own features.
Matrix<float> page_rank_average(const Matrix<float>& own, const CsrGraph& graph, float onward,
                                const ParallelFor& parallel);

}  // namespace arcut
