// Adjacency lists, in compressed sparse rows.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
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
  CsrGraph(std::size_t nodes, std::span<const Edge> edges) : first_(nodes + 1), links_(2 * edges.size()) {
    for (const Edge& edge : edges) {
      ++first_[edge.a];
      ++first_[edge.b];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (const auto& [a, b, weight] : edges) {
      links_[--first_[a]] = {b, static_cast<float>(weight)};
      links_[--first_[b]] = {a, static_cast<float>(weight)};
    }
  }

  std::size_t nodes() const { return first_.size() - 1; }
  std::size_t size() const { return links_.size(); }
  std::span<const Link> of(std::size_t node) const {
    return {links_.data() + first_[node], links_.data() + first_[node + 1]};
  }

  // The same nodes, with lists of one length together among those that are close in the given order. Then the
  // processor foresees where a list ends, and need seldom wait for one node's result to start on the next.
  std::vector<int> by_length(std::span<const int> chosen) const {
    constexpr std::size_t kBlock = 1024;
    constexpr std::size_t kLongest = 63;
    const auto length = [&](int node) { return std::min(of(node).size(), kLongest); };
    std::vector<int> sorted(chosen.size());
    for (std::size_t first = 0; first < chosen.size(); first += kBlock) {
      const std::span<const int> block = chosen.subspan(first, std::min(kBlock, chosen.size() - first));
      std::array<std::size_t, kLongest + 2> places{first};
      for (const int node : block) ++places[length(node) + 1];
      std::partial_sum(places.begin(), places.end(), places.begin());
      for (const int node : block) sorted[places[length(node)]++] = node;
    }
    return sorted;
  }

  // The graph of groups, which are numbered from 0. The links between two groups become one, with the sum of
  // their weights times `factor`.
  CsrGraph merged(std::span<const int> group_of, std::size_t groups, float factor) const {
    std::vector<int> first_member(groups, -1);
    std::vector<int> next_member(nodes());
    for (int node = static_cast<int>(nodes()) - 1; node >= 0; --node) {
      next_member[node] = first_member[group_of[node]];
      first_member[group_of[node]] = node;
    }

    CsrGraph coarse;
    coarse.links_.reserve(size());
    std::vector<float> sums(groups);
    std::vector<int> last_met_by(groups, -1);
    for (int group = 0; group < static_cast<int>(groups); ++group) {
      coarse.first_.push_back(coarse.size());
      last_met_by[group] = group;
      for (int member = first_member[group]; member >= 0; member = next_member[member]) {
        for (const auto [node, weight] : of(member)) {
          const int other = group_of[node];
          if (last_met_by[other] != group) coarse.links_.push_back({other, 0});
          last_met_by[other] = group;
          sums[other] += weight;
        }
      }
      for (Link& link : std::span(coarse.links_).subspan(coarse.first_.back())) {
        link.weight = factor * sums[link.node];
        sums[link.node] = 0;
      }
      sums[group] = 0;
    }
    coarse.first_.push_back(coarse.size());
    return coarse;
  }

 private:
  CsrGraph() = default;

  std::vector<std::size_t> first_;
  std::vector<Link> links_;
};

}  // namespace arcut
