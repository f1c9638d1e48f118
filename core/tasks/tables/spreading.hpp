// Lets known classes spread along a graph: F = (D − αW)⁻¹ Y, a column for each class.
#pragma once

#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"

namespace arcut::tables {

class Spreading {
 public:
  Spreading(std::size_t nodes, std::span<const Edge> edges);

  // How far each class's share at each node lies above its share of all known nodes. `known` is negative
  // where the class is not known. A walk from a known node ends with probability `fading` at each step; where
  // none arrives, the result is 0.
  Matrix<float> surplus(std::span<const int> known, std::size_t classes, double fading,
                        const ParallelFor& parallel) const;

 private:
  struct Link {
    int node;
    float share;  // of its owner's degree
  };

  Matrix<float> solve(const Matrix<float>& sources, double fading, const ParallelFor& parallel) const;

  void link(std::span<const Edge> edges);
  void place_neighbours_together();

  std::vector<int> place_;  // of each node, in all that follows
  std::vector<std::size_t> first_link_;
  std::vector<Link> links_;
  std::vector<float> strengths_;  // as sources, so that a well-linked node counts no more than another
};

}  // namespace arcut::tables
