// The best labelling of a graph that is given as arrays of whole numbers. It is that of the same Game, found
// in less memory and usually faster.
#pragma once

#include <cstdint>
#include <span>

#include "arcut/label.hpp"

namespace arcut {

// A view of the caller's arrays. Index is std::int32_t or std::int64_t.
template <class Index>
struct EdgeArrays {
  std::span<const std::int32_t> unary;    // each node's unary for label 1
  std::span<const Index> ends;            // two nodes for each edge
  std::span<const std::int32_t> weights;  // one for all edges, or one for each
  std::span<const Label> known;           // empty, or one entry a node
};

// The smallest labelling that maximises Ψ. Throws Error, naming the first node or edge at fault.
template <class Index>
Labelling best_labelling(const EdgeArrays<Index>& arrays);

}  // namespace arcut
