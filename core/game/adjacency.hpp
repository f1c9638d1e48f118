#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "arcut/game/game.hpp"

namespace arcut {

// The edges at each node, in compressed rows.
class Adjacency {
 public:
  struct Arc {
    int head = 0;
    double weight = 0;
  };

  // Leaves out edges of no weight.
  void assign(std::size_t nodes, std::span<const Edge> edges) {
    // A node's count stands two places on, so that filling moves each start into its own place.
    starts_.assign(nodes + 2, 0);
    degrees_.assign(nodes, 0);
    for (const auto& [a, b, weight] : edges) {
      if (weight == 0) continue;
      for (const int end : {a, b}) {
        ++starts_[end + 2];
        degrees_[end] += weight;
      }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    arcs_.resize(starts_.back());
    for (const auto& [a, b, weight] : edges) {
      if (weight == 0) continue;
      arcs_[starts_[a + 1]++] = {b, weight};
      arcs_[starts_[b + 1]++] = {a, weight};
    }
  }

  std::span<const Arc> arcs(int node) const {
    return {arcs_.data() + starts_[node], arcs_.data() + starts_[node + 1]};
  }

  // The sum of the weights at a node.
  double degree(int node) const { return degrees_[node]; }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Arc> arcs_;
  std::vector<double> degrees_;
};

}  // namespace arcut
