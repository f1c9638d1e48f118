#pragma once

#include <optional>

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "base/simd/kernels.hpp"
#include "features/kd_tree.hpp"
#include "features/subgraph.hpp"

namespace arcut {

// Builds the k-nearest-neighbour graph, in short steps. The search is exact for few points, or by a k-d tree
// for few columns. Otherwise it compares the points that share a leaf of some random projection tree
// (Dasgupta and Freund, STOC 2008), and then makes one round of NN-descent (Dong, Charikar and Li, WWW 2011),
// which tries each point's neighbours' neighbours.
class NeighbourSearch {
 public:
  // The points must outlive it.
  NeighbourSearch(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed);

  void step(const ParallelFor& parallel);
  bool done() const { return steps_left_ == 0; }

  // All rows, with neighbours close together in memory. A similarity is a Gaussian whose width follows the
  // density around the edge's ends: Zelnik-Manor and Perona's local scaling (NIPS 2004).
  Subgraph graph() const;

 private:
  void offer(std::size_t point, Neighbour found);
  void compare_four(std::span<const std::size_t> leaf, std::size_t first, std::span<const float> lengths,
                    std::span<const Lanes> products);
  void compare_all(std::span<const std::size_t> leaf);
  void search_kd_tree(const ParallelFor& parallel);
  void search_random_tree(const ParallelFor& parallel);
  void descend(const ParallelFor& parallel);

  const Matrix<float>& points_;
  std::vector<std::size_t> rows_;  // of each node
  Matrix<Neighbour> nearest_;      // nearest first; by node, once done
  std::optional<KdTree> kd_tree_;
  std::uint64_t seed_;
  int steps_left_;
};

Subgraph neighbour_graph(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed,
                         const ParallelFor& parallel);

}  // namespace arcut
