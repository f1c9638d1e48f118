// The step of dual ascent for those labels of a component that edges link, one example at a time.
//
// A step maximises Σ [u q + gain(q) − κ/2 (q − old q)²] − Σ w |Δq|. Its answer is that of labels with no
// edges, taken at the levels of the game with unary terms u + κ old q.
#pragma once

#include <span>
#include <vector>

#include "learn/dual_ascent/dual_state.hpp"

namespace arcut {

class EdgeStep {
 public:
  // The unary terms below are by slot: a block's place in `blocks`.
  EdgeStep(DualState& state, std::span<const std::size_t> blocks);

  bool empty() const { return labels_.empty(); }
  const Lanes& lanes(std::size_t slot) const { return lanes_[slot]; }  // 1 where linked, else 0

  // Reads an example's roles, q and unary terms. What follows is about that example.
  void gather(std::size_t example, std::span<const Lanes> unary);

  // Solves the step at the curvature κ.
  void try_step(double curvature);

  // What the edges add to the dual's curvature along the step last tried, and the most that they could add.
  double edge_curvature();
  double most_edge_curvature() const { return spectral_bound_ * state_.edges.c(); }

  // Changes the unary terms so that a step with no edges gives the same q as the step last tried.
  void fold_edges(std::span<Lanes> unary) const;

  // Once the step is taken, moves the edges' weights.
  void shift_edges(std::size_t example);

  // Adds the linked labels' loss, and returns whether any is in doubt. Their unary terms are then set where
  // they cost nothing: for those beyond doubt, to what they would be with every edge against them.
  bool take_loss(std::span<Lanes> unary, double& loss);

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
  void build_game(double floor, bool keep_true);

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
  std::vector<double> evidence_;  // the unary term in the game, and after try_step the level
  std::vector<float> next_q_;
  std::vector<NodeOfLabel> node_of_label_;

  std::vector<int> label_of_node_;
  std::vector<Edge> found_edges_;
  Game game_;
  Labelling truth_;
  LevelSolver levels_;
  LossSolver losses_;
};

}  // namespace arcut
