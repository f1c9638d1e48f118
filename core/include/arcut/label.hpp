#pragma once

#include <cstdint>
#include <vector>

namespace arcut {

// 0, 1 or kUnknown. In a graph to learn from, any class from 0.
using Label = std::int8_t;
inline constexpr Label kUnknown = -1;

// A label for each node.
using Labelling = std::vector<Label>;

}  // namespace arcut
