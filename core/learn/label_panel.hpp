// Dual ascent on some blocks of labels that no edge leaves.
//
// One example's step maximises Σ [u q + gain(q) − κ/2 (q − old q)²] − Σ w |Δq|. Its answer is that of labels
// with no edges, taken at the levels of the game with unary terms u + κ old q.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/random.hpp"
#include "learn/label_state.hpp"

namespace arcut {

// Sums over the examples; the weights' penalty is scaled to match.
struct PanelSums {
  double loss = 0;
  double gain = 0;
  double penalty = 0;
};

class LabelPanel {
 public:
  LabelPanel(LabelState& state, std::vector<std::size_t> blocks, std::uint64_t seed);

  void wake_all();

  // Plays every example's game, and wakes the examples that are not clearly settled.
  PanelSums measure();

  // Steps through the waking examples, again and again, for the work of `passes` full passes.
  void ascend(double passes);

 private:
  float& unary_of(int label) { return unary_[slot_[label / kLanes]][label % kLanes]; }
  bool step(std::uint32_t example);
  void prefetch(std::size_t position) const;
  void gather(std::size_t example);
  void build_game(double floor, bool keep_true);
  void apply_edges(std::size_t example, float curvature);
  void shift_edges(std::size_t example);
  bool take_linked_loss(std::size_t example, double& loss);

  LabelState& state_;
  const Kernels& simd_;
  Gain gain_;
  LaneGain lane_gain_;
  std::vector<std::size_t> blocks_;
  std::vector<std::size_t> slot_;  // of each block of the state within blocks_
  Random random_;
  std::vector<std::uint32_t> awake_;
  float margin_ = 1e30F;  // an example with more slack than this may sleep
  double violation_ = 0;
  double moves_ = 0;
  std::vector<Lanes> unary_;

  // Only for labels with edges; the arrays are by label.
  std::vector<int> linked_;
  std::vector<Lanes> is_linked_;  // by slot
  float spectral_bound_ = 0;
  std::vector<std::uint8_t> cell_;
  std::vector<float> q_;
  std::vector<double> pull_;
  std::vector<int> node_;  // in game_, or -1
  std::vector<int> label_of_node_;
  Game game_;
  Labelling truth_;
  LevelSolver levels_;
  LossSolver losses_;
};

}  // namespace arcut
