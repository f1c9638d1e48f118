// The proximal operator of total variation, by divide and conquer on parametric minimum cuts: Chambolle and
// Darbon, "On total variation minimization and surface evolution using parametric maximum flows", IJCV 2009.
//
// A node's level r is the threshold t at which it leaves the smallest maximiser of Ψ with u − t. Each cut
// splits a part of the graph in two, and both halves continue from its flow. Callers seldom need every level,
// so they give rising thresholds, which divide the levels into bands; band k lies above k of them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arcut/flow/detail/list_flow.hpp"
#include "arcut/game/game.hpp"

namespace arcut {

class LevelSolver {
 public:
  static constexpr unsigned kNoBands = 0;
  static constexpr unsigned kAllBands = ~0U;
  static constexpr unsigned band(unsigned index) { return 1U << index; }

  // Finds every node's band, and its level too if the band is among `exact_bands`. Unless `wanted` is
  // empty, only the nodes that it marks get a true answer.
  void solve(const Game& game, std::span<const double> thresholds, unsigned exact_bands,
             std::span<const Label> wanted = {});

  // A node known to be 0 is in the lowest band, at −infinity; one known to be 1 is in the highest.
  const std::vector<std::uint8_t>& bands() const { return bands_; }
  const std::vector<double>& levels() const { return levels_; }

 private:
  // A range of order_ that no open edge leaves. The flow's excesses are relative to `threshold`.
  struct Part {
    std::size_t begin;
    std::size_t end;
    double threshold;
    int lowest_band;
    int highest_band;
    bool is_connected = false;
  };

  int band_of(double level) const;
  bool is_exact(int index) const { return (exact_bands_ & band(index)) != 0; }
  void fold_ordered_edges(double total_weight);
  void build_flow();
  void divide(Part part);
  void separate(const Part& part, int band);
  std::size_t cut(const Part& part, double threshold);
  void assign(const Part& part, int band, double level);

  std::span<const double> thresholds_;
  unsigned exact_bands_ = 0;
  std::vector<std::uint8_t> bands_;
  std::vector<double> levels_;  // until a node is done, its unary term with the folded edges

  std::vector<Edge> open_edges_;
  std::vector<double> degree_;  // the weight of a node's open edges: the most that its level can still move
  detail::ListFlow flow_;
  std::vector<int> flow_node_;
  std::vector<int> game_node_;
  std::vector<int> order_;
  std::vector<Part> parts_;
};

}  // namespace arcut
