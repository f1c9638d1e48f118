// The Potts game relaxed to one distribution q_i a node. With a flow f for each class, |f_ij(a)| ≤ w_ij / 2,
// and z_i = u_i − (the flow out of i),
//
//   R = max_q Σ [u_i · q_i + 1 − max_a q_i(a)] − Σ w_ij ½‖q_i − q_j‖₁ = min_f Σ [1 + τ(z_i)],
//
// where τ is the threshold of the projection onto the simplex. Without the errors, 1 − max q, this is the
// usual linear programme for the best labelling, and τ becomes max. Any q and f bound R from both sides.
//
// The solver is Chambolle and Pock's primal-dual method (JMIV 2011) with their diagonal preconditioning
// (ICCV 2011), over-relaxed.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/game/potts.hpp"
#include "game/proximal_block.hpp"

namespace arcut {

class Relaxation {
 public:
  enum class Objective : std::uint8_t { kGame, kPotential };

  // Takes the game as valid. It continues from the last q and f if the graph has the same size.
  void start(const PottsGame& game, Objective objective);

  // Plays a few rounds, though not past the limit, and tightens the bounds.
  void step(int max_rounds);

  // Steps until the bounds are within the gap, or to the limit.
  void run(double gap, int max_rounds);

  double lower() const { return lower_; }
  double upper() const { return upper_; }
  int rounds() const { return rounds_; }

  // Whether the bounds are this close, rounding apart.
  bool within(double gap) const;

  // The q that earns lower(), and a predictor's strategy that pays at most upper().
  const Matrix<double>& adversary() const { return best_q_; }
  Matrix<double> predictor() const;

 private:
  void fold_known_nodes(const PottsGame& game);
  void choose_step_sizes();
  void move_distributions(double relaxation);
  void move_flows(double relaxation);
  void tighten_bounds();

  Objective objective_ = Objective::kGame;
  ClassLabelling known_;
  std::vector<int> free_nodes_;
  Matrix<double> unary_;     // with the edges to known nodes folded in
  std::vector<Edge> edges_;  // of no weight where an end is known
  double constant_ = 0;      // the rest of what known nodes add to Ψ
  double stiffest_ = 0;      // the weight beyond which an edge's steps grow no further
  std::vector<double> node_steps_;

  Matrix<double> q_;
  Matrix<double> extrapolated_;
  Matrix<double> flows_;  // a row an edge
  Matrix<double> z_;
  ProximalBlock block_;

  Matrix<double> best_q_;
  Matrix<double> best_z_;
  double lower_ = 0;
  double upper_ = 0;
  int rounds_ = 0;
};

}  // namespace arcut
