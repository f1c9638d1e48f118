// Label spreading (Zhou et al., "Learning with local and global consistency", 2004), normalised as a random
// walk: F = (D − αW)⁻¹ Y, a column for each class. 1 − α is the walk's restart probability.
//
// Successive over-relaxation moves a class about one edge a round, which is too slow for a large graph. There
// it is the smoother of a cascadic multigrid (Bornemann and Deuflhard, 1996) over aggregated nodes: each
// layer starts from the answer of the coarser one. The result is only approximate, as a feature may be.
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

  const CsrGraph& links() const { return layers_.front().links; }

  // For each restart, how far each class's share at each wanted node lies above its share of the seeds.
  // Where no walk arrives it is 0. The nodes around those that matter should be wanted too.
  std::array<Matrix<float>, 2> centred_shares(std::span<const Seed> seeds, std::size_t classes,
                                              Restarts restarts, std::span<const int> wanted,
                                              const ParallelFor& parallel) const;

 private:
  struct Layer {
    explicit Layer(CsrGraph all);

    CsrGraph links;
    std::vector<float> degrees;
    std::vector<float> volumes;  // the degrees, in the whole graph, of a group's members
    std::vector<int> sweep;      // the order of relaxation
    std::vector<int> group_of;   // in the next layer
  };

  bool coarsen();
  std::vector<int> groups_around(std::size_t layer, std::span<const int> nodes) const;
  int affordable_rounds(std::size_t layer) const;

  // `wanted` is in the order of its sweep. Lanes 0 and 1 are `first_class` and the next at the first restart;
  // 2 and 3, at the second.
  std::vector<Float4> solve(std::size_t layer, std::span<const Seed> seeds, int first_class,
                            Restarts restarts, std::span<const int> wanted) const;

  std::vector<Layer> layers_;
  float mean_degree_ = 0;  // what a seed gives, so that a well-linked node counts no more than another
};

// Features averaged by personalised PageRank, as in APPNP (Gasteiger, Bojchevski and Günnemann, ICLR 2019):
//
//   Z ← (1 − α) X + α D⁻¹ W Z,   ten times from Z = X.
//
// So a node gets the mean features of where a random walk from it stops. α is the damping factor. A node with
// no links keeps its own features.
Matrix<float> page_rank_average(const Matrix<float>& own, const CsrGraph& graph, float damping,
                                const ParallelFor& parallel);

}  // namespace arcut
