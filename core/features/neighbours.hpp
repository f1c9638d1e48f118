// Graphs between the rows of a table, taken as points.
#pragma once

#include "arcut/game/game.hpp"
#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "base/steps.hpp"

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

// Builds the k-nearest-neighbour graph, in short steps. The search is exact for few points, or by a k-d tree
// for few columns. Otherwise it compares the points that share a leaf of some random projection tree
// (Dasgupta and Freund, STOC 2008), and then makes one round of NN-descent (Dong, Charikar and Li, WWW 2011),
// which tries each point's neighbours' neighbours.
//
// The graph has all rows, with neighbours close together in memory. The points must outlive the steps.
Steps<Subgraph> neighbour_graph(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed,
                                ParallelFor parallel);

// The edges of that graph, between rows.
std::vector<Edge> neighbour_edges(const Matrix<float>& points, std::size_t neighbours);

// Throws Error past kMaxCompleteRows.
void require_complete_size(std::size_t rows);

// Every pair, weighted by a Gaussian similarity.
std::vector<Edge> complete_edges(const Matrix<float>& points);

}  // namespace arcut
