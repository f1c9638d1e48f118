// Label spreading (Zhou et al., "Learning with local and global consistency", 2004), normalised as a random
// walk: F = (D − αW)⁻¹ Y, a column for each class. 1 − α is the walk's restart probability.
//
// Successive over-relaxation moves a class about one edge a round, which is too slow for a large graph. There
// it is the smoother of a cascadic multigrid (Bornemann and Deuflhard, 1996) over aggregated nodes: each
// level starts from the answer of the coarser one. The result is only approximate, as a feature may be.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "base/simd/vectors.hpp"
#include "features/csr_graph.hpp"

namespace arcut {

class Spreading {
 public:
  static constexpr double kLeastRestart = 0.001;
  using Restarts = std::array<double, 2>;

  struct Seed {
    int node;
    int of_class;
  };

  // With `exact`, even a large graph is solved to convergence.
  Spreading(std::size_t nodes, std::span<const Edge> edges, bool exact = false);

  const CsrGraph& links() const { return levels_.front().links; }

  // For each restart, how far each class's share at each wanted node lies above its share of the seeds.
  // Where no walk arrives it is 0. The nodes around those that matter should be wanted too.
  std::array<Matrix<float>, 2> centred_shares(std::span<const Seed> seeds, std::size_t classes,
                                              Restarts restarts, std::span<const int> wanted,
                                              const ParallelFor& parallel) const;

 private:
  struct Level {
    explicit Level(CsrGraph all);

    CsrGraph links;
    std::vector<float> degrees;
    std::vector<float> volumes;  // the degrees, in the whole graph, of a group's members
    std::vector<int> sweep;      // the order of relaxation
    std::vector<int> group_of;   // in the next level
  };

  bool coarsen();
  std::vector<int> groups_around(std::size_t level, std::span<const int> nodes) const;
  int affordable_rounds(std::size_t level) const;

  // `wanted` is in the order of its sweep. Lanes 0 and 1 are `first_class` and the next at the first restart;
  // 2 and 3, at the second.
  std::vector<Float4> solve(std::size_t level, std::span<const Seed> seeds, int first_class,
                            Restarts restarts, std::span<const int> wanted) const;

  std::vector<Level> levels_;
  float mean_degree_ = 0;  // what a seed gives, so that a well-linked node counts no more than another
};

}  // namespace arcut
