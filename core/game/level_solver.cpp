#include "game/level_solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "game/dynamic_cut.hpp"

namespace arcut {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kRounding = 0x1p-36;  // of a sum of weights, with room to spare
constexpr std::size_t kFewNodes = 8;   // too few to repay a search for their connected pieces

}  // namespace

void LevelSolver::solve(const Game& game, std::span<const double> thresholds, unsigned exact_bands,
                        std::span<const Label> wanted) {
  thresholds_ = thresholds;
  exact_bands_ = exact_bands;
  fold_known_nodes(game, levels_);
  for (std::size_t node = 0; node < game.known.size(); ++node) {
    if (!game.is_free(node)) levels_[node] = game.known[node] == 1 ? kInfinity : -kInfinity;
  }
  open_edges_.clear();
  double total_weight = 0;
  for (const Edge& edge : game.edges) {
    total_weight += edge.weight;
    if (edge.weight > 0 && game.is_free(edge.a) && game.is_free(edge.b)) open_edges_.push_back(edge);
  }
  fold_ordered_edges(total_weight);

  bands_.resize(levels_.size());
  for (std::size_t node = 0; node < levels_.size(); ++node) {
    bands_[node] = static_cast<std::uint8_t>(band_of(levels_[node]));
  }
  if (open_edges_.empty()) return;
  build_flow();
  parts_.push_back({0, order_.size(), 0, 0, static_cast<int>(thresholds.size())});
  while (!parts_.empty()) {
    const Part part = parts_.back();
    parts_.pop_back();
    const auto is_wanted = [&](int node) { return wanted.empty() || wanted[game_node_[node]] != 0; };
    if (std::any_of(order_.data() + part.begin, order_.data() + part.end, is_wanted)) divide(part);
  }
}

int LevelSolver::band_of(double level) const {
  int band = 0;
  for (const double threshold : thresholds_) band += static_cast<int>(level > threshold);
  return band;
}

// Where it is already certain which end of an edge lies higher, the edge is saturated and only shifts the
// two unary terms. The same holds, for the bands, beside a node that cannot leave the lowest or highest one.
void LevelSolver::fold_ordered_edges(double total_weight) {
  const int top = static_cast<int>(thresholds_.size());
  double floor = top > 0 && !is_exact(0) ? thresholds_.front() : -kInfinity;
  double ceiling = top > 0 && !is_exact(top) ? thresholds_.back() : kInfinity;
  // Such a node's edges may be folded the wrong way round, so it must clear the threshold by more than
  // rounding.
  floor -= kRounding * (total_weight + std::abs(floor));
  ceiling += kRounding * (total_weight + std::abs(ceiling));
  const auto is_above = [&](int high, int low) {
    const double least = levels_[high] - degree_[high];
    const double most = levels_[low] + degree_[low];
    return least > most || least > ceiling || most <= floor;
  };
  // A round that folds few edges costs more than the flow that it saves.
  for (std::size_t before = 2 * open_edges_.size(); 8 * open_edges_.size() < 7 * before;) {
    before = open_edges_.size();
    degree_.assign(levels_.size(), 0);
    for (const auto& [a, b, weight] : open_edges_) {
      degree_[a] += weight;
      degree_[b] += weight;
    }
    std::erase_if(open_edges_, [&](const Edge& edge) {
      const bool a_is_above = is_above(edge.a, edge.b);
      if (!a_is_above && !is_above(edge.b, edge.a)) {
        if (degree_[edge.a] != edge.weight || degree_[edge.b] != edge.weight) return false;
        fold_edge(levels_[edge.a], (levels_[edge.b] - levels_[edge.a]) / 2);  // a lone pair meets halfway
        levels_[edge.b] = levels_[edge.a];
        return true;
      }
      const double drop = a_is_above ? edge.weight : -edge.weight;
      fold_edge(levels_[edge.a], -drop);
      fold_edge(levels_[edge.b], drop);
      degree_[edge.a] -= edge.weight;
      degree_[edge.b] -= edge.weight;
      return true;
    });
  }
}

void LevelSolver::build_flow() {
  flow_node_.assign(levels_.size(), 0);
  for (const Edge& edge : open_edges_) {
    flow_node_[edge.a] = 1;
    flow_node_[edge.b] = 1;
  }
  game_node_.clear();
  for (int node = 0; node < static_cast<int>(levels_.size()); ++node) {
    if (flow_node_[node] == 0) continue;
    flow_node_[node] = static_cast<int>(game_node_.size());
    game_node_.push_back(node);
  }
  order_.resize(game_node_.size());
  std::iota(order_.begin(), order_.end(), 0);
  flow_.reset(static_cast<int>(order_.size()), open_edges_.size());
  for (const int node : order_) add_unary(flow_, node, levels_[game_node_[node]]);
  for (const auto& [a, b, weight] : open_edges_) flow_.add_edge(flow_node_[a], flow_node_[b], weight, weight);
}

void LevelSolver::divide(Part part) {
  // Flow only evens the excesses out, so the levels stay within their present range and keep their mean.
  double least = kInfinity;
  double most = -kInfinity;
  double sum = 0;
  for (std::size_t i = part.begin; i < part.end; ++i) {
    const double excess = flow_.excess(order_[i]);
    least = std::min(least, excess);
    most = std::max(most, excess);
    sum += excess;
  }
  const double mean = part.threshold + sum / static_cast<double>(part.end - part.begin);
  const auto band_near = [&](double level) {
    return std::clamp(band_of(level), part.lowest_band, part.highest_band);
  };
  const int lowest = band_near(part.threshold + least);
  const int highest = band_near(part.threshold + most);

  if (lowest < highest) {
    // The threshold nearest to the last one disturbs the flow least.
    const int below = std::clamp(band_of(part.threshold), lowest, highest - 1);
    const std::size_t middle = cut(part, thresholds_[below]);
    parts_.push_back({part.begin, middle, thresholds_[below], below + 1, highest});
    parts_.push_back({middle, part.end, thresholds_[below], lowest, below});
    return;
  }
  if (is_exact(lowest) && !part.is_connected && part.end - part.begin > kFewNodes) {
    separate(part, lowest);
    return;
  }
  const std::size_t middle = is_exact(lowest) && least < most ? cut(part, mean) : part.begin;
  if (middle == part.begin || middle == part.end) {
    assign(part, lowest, mean);
    return;
  }
  parts_.push_back({part.begin, middle, mean, lowest, lowest});
  parts_.push_back({middle, part.end, mean, lowest, lowest});
}

// Each connected piece has a mean of its own, which is a far better threshold for it than that of them all.
void LevelSolver::separate(const Part& part, int band) {
  Part piece{0, part.begin, part.threshold, band, band, true};
  for (const int end : flow_.separate({order_.data() + part.begin, part.end - part.begin})) {
    piece.begin = piece.end;
    piece.end = part.begin + end;
    if (piece.end - piece.begin > 1) {
      parts_.push_back(piece);
    } else {
      assign(piece, band, part.threshold + flow_.excess(order_[piece.begin]));
    }
  }
}

// Puts the nodes above the threshold first, and returns where the others begin.
std::size_t LevelSolver::cut(const Part& part, double threshold) {
  const std::span<int> nodes(order_.data() + part.begin, part.end - part.begin);
  return part.begin + flow_.split(nodes, part.threshold - threshold);
}

void LevelSolver::assign(const Part& part, int band, double level) {
  for (std::size_t i = part.begin; i < part.end; ++i) {
    const int node = game_node_[order_[i]];
    bands_[node] = static_cast<std::uint8_t>(band);
    levels_[node] = level;
  }
}

}  // namespace arcut
