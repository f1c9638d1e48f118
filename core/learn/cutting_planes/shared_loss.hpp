// The mean loss of a free node under shared weights, for any number of classes. Cutting planes see the
// weights as one vector, with those of the nodes first.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arcut/learn/label_noise.hpp"
#include "arcut/learn/shared_learner.hpp"
#include "learn/cutting_planes/adversary.hpp"

namespace arcut {

std::vector<double> joined(const SharedWeights& weights);
SharedWeights split(std::span<const double> all, std::size_t node_features);

// λ/2 ‖θ_node − prior‖² + μ/2 ‖θ_edge − prior‖², with θ_edge ≥ 0.
Regulariser shared_regulariser(const SharedWeights& prior, double lambda, double mu);

// Whether a node has a label that its game is not given. Only such nodes count in the loss.
bool is_scored(const SharedExample& example, std::size_t node);

struct SharedProblem {
  std::vector<SharedExample> examples;
  SharedWeights zero;  // a 0 for each feature
  Loss loss = Loss::kArc;
  Costs costs;  // with two classes
  ParallelFor parallel = serial_for;
  std::size_t classes = 2;
  AdversaryMaker new_adversary = two_cut_adversary;
};

// What training takes in place of the recorded labels. The loss on it is the oracle's plus tilt · θ.
struct Relabelling {
  std::vector<double> tilt;  // empty for the recorded labels
  LabelNoise noise;          // that it corrects for
  double changed = 0;        // the share of the recorded labels that it replaces
  double cost = 0;           // of those changes, as errors, for each recorded label
};

class SharedLoss {
 public:
  // Throws Error if no node is scored.
  explicit SharedLoss(SharedProblem problem);
  ~SharedLoss();

  const SharedProblem& problem() const { return problem_; }

  // On the labels as recorded. The loss must outlive its oracle.
  LossBounds bounds(std::span<const double> weights);
  LossOracle oracle();

  // The labels corrected for these rates, mended by these weights, or smoothed, as in ExampleLoss.
  Relabelling correct(const LabelNoise& noise);
  Relabelling mend(std::span<const double> weights);
  Relabelling smooth(double weight);

  // These have a label for each scored node, example after example.
  const Labelling& recorded() const { return recorded_; }
  Labelling predict(std::span<const double> weights);

  // The share of the recorded labels that these predictions contradict.
  double error(std::span<const Label> predicted) const;

  // Whether these predictions cost less than the others by so many standard errors of the paired difference.
  bool beats(std::span<const Label> predicted, std::span<const Label> other, const LabelNoise& noise,
             double standard_errors) const;

 private:
  struct Batch;

  void for_games(std::span<const double> weights, const std::function<void(Batch&)>& visit);
  Relabelling relabel(std::span<const double> weights, const std::function<Labelling(Batch&)>& choose);
  LossBounds mean_of_batches() const;
  std::vector<double> tilt_of_batches() const;
  Labelling labels_of_batches() const;

  SharedProblem problem_;
  Labelling recorded_;
  std::vector<Batch> batches_;
};

}  // namespace arcut
