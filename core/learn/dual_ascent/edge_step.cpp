#include "learn/dual_ascent/edge_step.hpp"

#include <algorithm>
#include <cmath>

namespace arcut {

EdgeStep::EdgeStep(DualState& state, std::span<const std::size_t> blocks)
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
  evidence_.resize(labels);
  next_q_.resize(labels);
  node_of_label_.resize(labels);
  game_.costs = state.costs;
}

void EdgeStep::gather(std::size_t example, std::span<const Lanes> unary) {
  for (const auto [label, slot] : labels_) {
    const LabelBlock& block = state_.blocks[label / kLanes];
    role_[label] = block.roles[example][label % kLanes];
    q_[label] = block.q[example][label % kLanes];
    unary_[label] = unary[slot][label % kLanes];
  }
}

// The game on the free, linked labels, with unary terms evidence_. It leaves out those that not even all
// their edges could lift above the floor: they stay at 0, like known 0s.
void EdgeStep::build_game(double floor, bool keep_true) {
  // Written without branches, which the processor could not foresee.
  constexpr std::array<float, 5> kSideOf{-1, -1, -1, 1, 0};  // by LabelRole
  label_of_node_.resize(labels_.size());
  int nodes = 0;
  std::size_t most_edges = 1;
  for (const auto [label, slot] : labels_) {
    const int lifted = static_cast<int>(evidence_[label] + state_.edges.reach(label) > floor);
    const int plays = (static_cast<int>(role_[label] <= kFree1) & lifted) |
                      static_cast<int>(keep_true && role_[label] == kFree1);
    node_of_label_[label] = {plays * (nodes + 1) - 1, static_cast<float>(1 - plays) * kSideOf[role_[label]]};
    label_of_node_[nodes] = label;
    nodes += plays;
    most_edges += plays * state_.edges.links(label).size();
  }
  label_of_node_.resize(nodes);
  game_.unary.resize(nodes);
  if (found_edges_.size() < most_edges) found_edges_.resize(most_edges);
  auto found = found_edges_.begin();
  for (int node = 0; node < nodes; ++node) {
    double unary = evidence_[label_of_node_[node]];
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

void EdgeStep::try_step(double curvature) {
  curvature_ = curvature;
  for (const auto [label, slot] : labels_) evidence_[label] = unary_[label] + offset(label);
  build_game(-gain_.rise, /*keep_true=*/false);

  // q climbs from 0 to the peak over one range of levels and on to 1 over another; elsewhere it is flat.
  const double to_peak = curvature * gain_.peak;
  const std::array thresholds{-gain_.rise, to_peak - gain_.rise, to_peak + gain_.fall,
                              curvature + gain_.fall};
  constexpr unsigned kClimbingBands = LevelSolver::band(1) | LevelSolver::band(3);
  if (!game_.edges.empty()) levels_.solve(game_, thresholds, kClimbingBands);
  const std::vector<double>& levels = game_.edges.empty() ? game_.unary : levels_.levels();
  for (const auto [label, slot] : labels_) evidence_[label] += state_.edges.reach(label);
  for (std::size_t node = 0; node < label_of_node_.size(); ++node)
    evidence_[label_of_node_[node]] = levels[node];
}

double EdgeStep::edge_curvature() {
  for (const auto [label, slot] : labels_)
    next_q_[label] = q_[label] * static_cast<float>(role_[label] > kFree1);
  const double inverse_curvature = 1 / curvature_;
  for (const int label : label_of_node_) {
    const double low = std::clamp((evidence_[label] + gain_.rise) * inverse_curvature, 0.0, gain_.peak);
    next_q_[label] =
        static_cast<float>(std::clamp((evidence_[label] - gain_.fall) * inverse_curvature, low, 1.0));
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
      bend += state_.edges.bend(edge,
                                std::abs(next_q_[label] - next_q_[other]) - std::abs(q_[label] - q_[other]));
    }
  }
  return length > 0 ? bend / length : 0;
}

void EdgeStep::fold_edges(std::span<Lanes> unary) const {
  for (const auto [label, slot] : labels_)
    unary[slot][label % kLanes] = static_cast<float>(evidence_[label] - offset(label));
}

// q_ still holds the values from before the step.
void EdgeStep::shift_edges(std::size_t example) {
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

bool EdgeStep::take_loss(std::span<Lanes> unary, double& loss) {
  bool in_doubt = false;
  for (const auto [label, slot] : labels_) {
    if (role_[label] > kFree1) continue;
    evidence_[label] = unary_[label];
    const double side = role_[label] == kFree1 ? 1 : -1;
    const double worst = evidence_[label] - side * state_.edges.reach(label);
    const bool sure = side * (worst + gain_.slope[role_[label]]) > (side > 0 ? gain_.fall : gain_.rise);
    unary[slot][label % kLanes] = static_cast<float>(sure ? worst : side * 1e9);
    in_doubt |= !sure;
  }
  if (!in_doubt) return false;
  build_game(-gain_.rise - gain_.slope[0], /*keep_true=*/true);
  truth_.clear();
  for (const int label : label_of_node_) truth_.push_back(static_cast<Label>(role_[label]));
  loss += losses_.solve(state_.loss, game_, truth_).loss;
  return true;
}

}  // namespace arcut
