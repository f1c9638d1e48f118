// The step of dual ascent for those labels of a component that edges link, one example at a time.
//
// A step maximises Σ [u q + gain(q) − κ/2 (q − old q)²] − Σ w |Δq|. Its answer is that of labels with no
// edges, taken at the levels of the game with unary terms u + κ old q.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "learn/dual_ascent/dual_state.hpp"

namespace arcut {

class EdgeStep {
 public:
  // The unary terms below are by slot: a block's place in `blocks`.
  EdgeStep(DualState& state, std::span<const std::size_t> blocks)
      : state_(state), gain_(state.loss, state.costs), lanes_(blocks.size()) {
    std::size_t widest = 0;
    for (std::size_t slot = 0; slot < blocks.size(); ++slot) {
      for (std::size_t lane = 0; lane < state.blocks[blocks[slot]].used; ++lane) {
        const std::size_t label = blocks[slot] * kLanes + lane;
        const auto& links = state.edges.links(label);
        if (links.empty()) continue;
        labels_.push_back({static_cast<int>(label), static_cast<int>(slot)});
        lanes_[slot][lane] = 1;
        for (const auto& link : links)
          widest = std::max(widest, links.size() + state.edges.links(link.label).size());
      }
    }
    // Both bound the largest eigenvalue of the edges' Laplacian.
    spectral_bound_ = static_cast<double>(std::min(widest, labels_.size()));
    const std::size_t labels = empty() ? 0 : state.blocks.size() * kLanes;
    role_.resize(labels);
    q_.resize(labels);
    unary_.resize(labels);
    terms_.resize(labels);
    next_q_.resize(labels);
    node_of_label_.resize(labels);
    game_.costs = state.costs;
  }

  bool empty() const { return labels_.empty(); }
  const Lanes& lanes(std::size_t slot) const { return lanes_[slot]; }  // 1 where linked, else 0

  // Reads an example's roles, q and unary terms. What follows is about that example.
  void gather(std::size_t example, std::span<const Lanes> unary) {
    for (const auto [label, slot] : labels_) {
      const LabelBlock& block = state_.blocks[label / kLanes];
      role_[label] = block.roles[example][label % kLanes];
      q_[label] = block.q[example][label % kLanes];
      unary_[label] = unary[slot][label % kLanes];
    }
  }

  // Solves the step at the curvature κ.
  void try_step(double curvature) {
    curvature_ = curvature;
    for (const auto [label, slot] : labels_) terms_[label] = unary_[label] + offset(label);
    build_game(-gain_.rise, /*keep_true=*/false);

    // q climbs from 0 to the peak over one range of levels and on to 1 over another; elsewhere it is flat.
    const double to_peak = curvature * gain_.peak;
    const std::array thresholds{-gain_.rise, to_peak - gain_.rise, to_peak + gain_.fall,
                                curvature + gain_.fall};
    constexpr unsigned kClimbingBands = LevelSolver::band(1) | LevelSolver::band(3);
    if (!game_.edges.empty()) levels_.solve(game_, thresholds, kClimbingBands);
    const std::vector<double>& levels = game_.edges.empty() ? game_.unary : levels_.levels();
    for (const auto [label, slot] : labels_) terms_[label] += state_.edges.reach(label);
    for (std::size_t node = 0; node < label_of_node_.size(); ++node)
      terms_[label_of_node_[node]] = levels[node];
  }

  // What the edges add to the dual's curvature along the step last tried, and the most that they could add.
  double edge_curvature() {
    for (const auto [label, slot] : labels_)
      next_q_[label] = q_[label] * static_cast<float>(role_[label] > kFree1);
    const double inverse_curvature = 1 / curvature_;
    for (const int label : label_of_node_) {
      const double low = std::clamp((terms_[label] + gain_.rise) * inverse_curvature, 0.0, gain_.peak);
      next_q_[label] =
          static_cast<float>(std::clamp((terms_[label] - gain_.fall) * inverse_curvature, low, 1.0));
    }
    double length = 0;
    double bend = 0;
    for (const auto [label, slot] : labels_) {
      const double move = next_q_[label] - q_[label];
      if (move == 0) continue;
      length += move * move;
      for (const auto [other, edge] : state_.edges.links(label)) {
        const bool counted = other < label && next_q_[other] != q_[other];
        if (counted || role_[other] == kAbsent) continue;
        bend += state_.edges.bend(
            edge, std::abs(next_q_[label] - next_q_[other]) - std::abs(q_[label] - q_[other]));
      }
    }
    return length > 0 ? bend / length : 0;
  }

  double most_edge_curvature() const { return spectral_bound_ * state_.edges.c(); }

  // Changes the unary terms so that a step with no edges gives the same q as the step last tried.
  void fold_edges(std::span<Lanes> unary) const {
    for (const auto [label, slot] : labels_)
      unary[slot][label % kLanes] = static_cast<float>(terms_[label] - offset(label));
  }

  // Once the step is taken, moves the edges' weights.
  // q_ still holds the values from before the step.
  void shift_edges(std::size_t example) {
    for (const auto [label, slot] : labels_) {
      const float before = q_[label];
      const float after = state_.blocks[label / kLanes].q[example][label % kLanes];
      if (after == before) continue;
      for (const auto [other, edge] : state_.edges.links(label)) {
        if (role_[other] != kAbsent)
          state_.edges.shift(edge, std::abs(after - q_[other]) - std::abs(before - q_[other]));
      }
      q_[label] = after;
    }
    state_.edges.finish_shifts();
  }

  // Adds the linked labels' loss, and returns whether any is in doubt. Their unary terms are then set where
  // they cost nothing: for those beyond doubt, to what they would be with every edge against them.
  bool take_loss(std::span<Lanes> unary, double& loss) {
    bool in_doubt = false;
    for (const auto [label, slot] : labels_) {
      if (role_[label] > kFree1) continue;
      terms_[label] = unary_[label];
      const double side = role_[label] == kFree1 ? 1 : -1;
      const double worst = terms_[label] - side * state_.edges.reach(label);
      const bool sure = side * (worst + gain_.slope[role_[label]]) > (side > 0 ? gain_.fall : gain_.rise);
      unary[slot][label % kLanes] = static_cast<float>(sure ? worst : side * 1e9);
      in_doubt |= !sure;
    }
    if (!in_doubt) return false;
    build_game(-gain_.rise - gain_.slope[0], /*keep_true=*/true);
    truth_.clear();
    for (const int label : label_of_node_) truth_.push_back(static_cast<Label>(role_[label]));
    loss += loss_by_cuts(levels_, state_.loss, game_, truth_);
    return true;
  }

 private:
  struct Place {
    int label;
    int slot;
  };

  struct NodeOfLabel {
    int node;    // in game_, or -1
    float side;  // the way that a label outside the game pulls its neighbours: -1, 0 or 1
  };

  double offset(int label) const { return gain_.slope[role_[label] & 1U] + curvature_ * q_[label]; }

  // The game on the free, linked labels, with unary terms terms_. It leaves out those that not even all
  // their edges could lift above the floor: they stay at 0, like known 0s.
  void build_game(double floor, bool keep_true) {
    // Written without branches, which the processor could not foresee.
    constexpr std::array<float, 5> kSideOf{-1, -1, -1, 1, 0};  // by LabelRole
    label_of_node_.resize(labels_.size());
    int nodes = 0;
    std::size_t most_edges = 1;
    for (const auto [label, slot] : labels_) {
      const int lifted = static_cast<int>(terms_[label] + state_.edges.reach(label) > floor);
      const int plays = (static_cast<int>(role_[label] <= kFree1) & lifted) |
                        static_cast<int>(keep_true && role_[label] == kFree1);
      node_of_label_[label] = {plays * (nodes + 1) - 1,
                               static_cast<float>(1 - plays) * kSideOf[role_[label]]};
      label_of_node_[nodes] = label;
      nodes += plays;
      most_edges += plays * state_.edges.links(label).size();
    }
    label_of_node_.resize(nodes);
    game_.unary.resize(nodes);
    if (found_edges_.size() < most_edges) found_edges_.resize(most_edges);
    auto found = found_edges_.begin();
    for (int node = 0; node < nodes; ++node) {
      double unary = terms_[label_of_node_[node]];
      for (const auto [other, edge] : state_.edges.links(label_of_node_[node])) {
        const double weight = state_.edges.weight(edge);
        const NodeOfLabel neighbour = node_of_label_[other];
        unary += neighbour.side * weight;
        *found = {node, neighbour.node, weight};
        found += static_cast<int>(neighbour.node > node) & static_cast<int>(weight > 0);
      }
      game_.unary[node] = unary;
    }
    game_.edges.assign(found_edges_.begin(), found);
  }

  DualState& state_;
  Gain gain_;
  std::vector<Place> labels_;
  std::vector<Lanes> lanes_;
  double spectral_bound_ = 0;
  double curvature_ = 0;

  // By label.
  std::vector<std::uint8_t> role_;
  std::vector<float> q_;
  std::vector<float> unary_;
  std::vector<double> terms_;  // the unary term in the game, and after try_step the level
  std::vector<float> next_q_;
  std::vector<NodeOfLabel> node_of_label_;

  std::vector<int> label_of_node_;
  std::vector<Edge> found_edges_;
  Game game_;
  Labelling truth_;
  LevelSolver levels_;
};

}  // namespace arcut
