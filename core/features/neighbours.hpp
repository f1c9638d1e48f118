// Graphs between the rows of a table, taken as points.
#pragma once

#include <optional>

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "base/simd/kernels.hpp"
#include "features/kd_tree.hpp"

namespace arcut {

// Some or all rows of a table as the nodes of a graph. An edge's weight is the similarity of its ends.
struct Subgraph {
  std::vector<std::size_t> rows;  // of each node
  std::vector<Edge> edges;        // between nodes, each pair once

  // These put what belongs to the nodes into the order of the rows. The subgraph must have all rows.
  template <class T>
  std::vector<T> by_row(const std::vector<T>& by_node) const {
    std::vector<T> values(rows.size());
    for (std::size_t node = 0; node < rows.size(); ++node) values[rows[node]] = by_node[node];
    return values;
  }

  template <class T>
  Matrix<T> by_row(const Matrix<T>& by_node) const {
    return by_node.select(by_row(indices_below(rows.size())));
  }

  std::vector<Edge> between_rows(std::vector<Edge> between_nodes) const {
    for (Edge& edge : between_nodes)
      edge = {static_cast<int>(rows[edge.a]), static_cast<int>(rows[edge.b]), edge.weight};
    return between_nodes;
  }
};

// A Gaussian whose width follows the density around an edge's ends: Zelnik-Manor and Perona's local scaling
// (NIPS 2004).
struct Similarity {
  float sharpness = 5;      // of the Gaussian, at the distance of the furthest neighbour
  float one_sided = 0.25F;  // the weight of a pair of which only one counts the other as near
};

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

  // All rows, with neighbours close together in memory.
  Subgraph graph(Similarity similarity = {}) const;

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
                         const ParallelFor& parallel, Similarity similarity = {});

// The edges of that graph, between rows.
std::vector<Edge> neighbour_edges(const Matrix<float>& points, std::size_t neighbours);

// Throws Error past kMaxCompleteRows.
void require_complete_size(std::size_t rows);

// Every pair, weighted by a Gaussian similarity.
std::vector<Edge> complete_edges(const Matrix<float>& points);

}  // namespace arcut
