// Weights for each label, and edges between labels, by block ascent on the dual of
//
//   λ/2 ‖θ_node‖² + μ/2 ‖θ_edge‖² + mean over examples of the loss,   θ_edge ≥ 0.
//
// This is LIBLINEAR's dual coordinate descent (Hsieh et al., ICML 2008), with all labels of an example as one
// block, whose step is a total-variation proximal operator where edges join them.
//
// An intercept is regularised towards the constant predictor, not towards 0. Otherwise edges to labels that
// are nearly always 0 would be learned as a cheaper intercept.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/parallel.hpp"
#include "learn/dual_ascent/component_ascent.hpp"
#include "learn/dual_ascent/noise_correction.hpp"
#include "learn/logistic.hpp"

namespace arcut {

struct AscentProblem {
  const FeatureMatrix& features;  // must outlive the learner
  const LabelMatrix& labels;      // by row; a blank label leaves its graph
  std::vector<std::size_t> rows;  // of each example
  LabelMatrix given;              // by example, or empty
  std::vector<LabelPair> pairs;
  Matrix<float> pair_features;      // no rows for free weights
  std::vector<LabelNoise> noise;    // by label, or empty
  std::vector<LabelRange> classes;  // the labels of each target of classes
};

struct AscentOptions {
  Loss loss = Loss::kArc;
  Costs costs;
  double gap = 1e-3;
  int max_passes = kMaxPasses;
  std::uint64_t seed = 1;
  ParallelFor parallel = serial_for;
};

class DualAscent {
 public:
  DualAscent(AscentProblem problem, AscentOptions options);
  DualAscent(const DualAscent&) = delete;  // the components point into it
  DualAscent& operator=(const DualAscent&) = delete;

  // Call it before the first step. Later calls start from the dual variables reached so far.
  void regularise(double lambda, double mu);

  // A few passes, then a measurement of the gap.
  void step();
  bool done() const { return convergence_.converged || convergence_.iterations >= options_.max_passes; }

  const Convergence& convergence() const { return convergence_; }
  LinearWeights weights() const;
  std::vector<Edge> edges() const { return state_.edges.weighted(); }

 private:
  double lay_out(const AscentProblem& problem, std::size_t index);
  void form_components();
  LossSums measure();
  std::vector<double> imbalances() const;
  std::vector<double> disagreements() const;

  AscentOptions options_;
  std::size_t labels_;
  double free_cells_ = 0;
  DualState state_;
  NoiseCorrection correction_;
  std::vector<double> true_disagreements_;
  double gap_scale_ = 0;  // what the gap is relative to
  std::vector<ClassStep> classes_;
  std::vector<ComponentAscent> components_;
  Random random_;
  Convergence convergence_;
};

}  // namespace arcut
