// Adjacency lists, in compressed sparse rows.
#pragma once

#include <span>
#include <vector>

#include "arcut/game/game.hpp"

namespace arcut {

struct Link {
  int node;
  float weight;
};

class CsrGraph {
 public:
  CsrGraph(std::size_t nodes, std::span<const Edge> edges);

  std::size_t nodes() const { return first_.size() - 1; }
  std::size_t size() const { return links_.size(); }
  std::span<const Link> of(std::size_t node) const {
    return {links_.data() + first_[node], links_.data() + first_[node + 1]};
  }

  // The same nodes, with lists of one length together among those that are close in the given order. Then the
  // processor foresees where a list ends, and need seldom wait for one node's result to start on the next.
  std::vector<int> by_length(std::span<const int> chosen) const;

  // The graph of groups, which are numbered from 0. The links between two groups become one, with the sum of
  // their weights times `factor`.
  CsrGraph merged(std::span<const int> group_of, std::size_t groups, float factor) const;

 private:
  CsrGraph() = default;

  std::vector<std::size_t> first_;
  std::vector<Link> links_;
};

}  // namespace arcut
