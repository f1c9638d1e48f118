#pragma once

#include <vector>

#include "arcut/game/game.hpp"

namespace arcut {

// Some or all rows of a table as the nodes of a graph. An edge's weight is the similarity of its ends.
struct Subgraph {
  std::vector<std::size_t> rows;  // of each node
  std::vector<Edge> edges;        // between nodes, each pair once

  // Needs all rows.
  template <class T>
  std::vector<T> by_row(const std::vector<T>& by_node) const {
    std::vector<T> values(rows.size());
    for (std::size_t node = 0; node < rows.size(); ++node) values[rows[node]] = by_node[node];
    return values;
  }

  std::vector<Edge> between_rows(std::vector<Edge> between_nodes) const {
    for (Edge& edge : between_nodes)
      edge = {static_cast<int>(rows[edge.a]), static_cast<int>(rows[edge.b]), edge.weight};
    return between_nodes;
  }
};

}  // namespace arcut
