// Lets known classes spread along a graph: F = (D − αW)⁻¹ Y, a column for each class. A walk from a known
// node ends with probability 1 − α, its fading, at each step.
//
// Relaxation moves a class about one edge a round, which is too slow for a large graph. So there nodes are
// merged into ever larger groups, and each level starts from the answer of the coarser one. That answer is
// only approximate, as a feature may be.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "base/simd/vectors.hpp"
#include "features/links.hpp"

namespace arcut {

class Spreading {
 public:
  static constexpr double kLeastFading = 0.001;
  using Fadings = std::array<double, 2>;

  struct Source {
    int node;
    int of_class;
  };

  Spreading(std::size_t nodes, std::span<const Edge> edges);

  const Links& links() const { return levels_.front().links; }

  // For each fading, how far each class's share at each wanted node lies above its share of the sources.
  // Where no walk arrives it is 0. The nodes around those that matter should be wanted too.
  std::array<Matrix<float>, 2> surplus(std::span<const Source> sources, std::size_t classes, Fadings fadings,
                                       std::span<const int> wanted, const ParallelFor& parallel) const;

 private:
  struct Level {
    explicit Level(Links all);

    Links links;
    std::vector<float> degrees;
    std::vector<float> masses;  // the degrees, in the whole graph, of a group's members
    std::vector<int> sweep;     // the order of relaxation
    std::vector<int> group_of;  // in the next level
  };

  bool coarsen();
  std::vector<int> groups_around(std::size_t level, std::span<const int> nodes) const;
  int affordable_rounds(std::size_t level) const;

  // `wanted` is in the order of its sweep. Lanes 0 and 1 are `first_class` and the next at the first fading;
  // 2 and 3, at the second.
  std::vector<Floats> solve(std::size_t level, std::span<const Source> sources, int first_class,
                            Fadings fadings, std::span<const int> wanted) const;

  std::vector<Level> levels_;
  float mean_degree_ = 0;  // what a source gives, so that a well-linked node counts no more than another
};

}  // namespace arcut
