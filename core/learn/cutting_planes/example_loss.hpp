// The loss of one labelled game, of any number of classes, and its gradients by the game's own terms.
#pragma once

#include "arcut/learn/label_noise.hpp"
#include "learn/cutting_planes/adversary.hpp"
#include "learn/loss.hpp"

namespace arcut {

struct LossValue {
  double loss = 0;
  double gain = 0;  // the part of it that the weights do not touch
};

class ExampleLoss {
 public:
  explicit ExampleLoss(std::unique_ptr<Adversary> adversary) : adversary_(std::move(adversary)) {}

  // Call it once `game` is set. It takes the nodes that have no label out of the game, with their edges.
  void set_labels(std::span<const Label> labels);
  const Labelling& truth() const { return truth_; }

  // Each of these sets the gradients. The first is the loss, and `example` is as for the Adversary.
  LossValue attack(Loss loss, std::size_t example);
  void compare(std::span<const Label> labels);  // Ψ(labels) − Ψ(y)
  void correct(const LabelNoise& noise);        // Ψ(ỹ) − Ψ(y); known labels are taken as they are

  // The labelling y′ that maximises Ψ(y′) − errors(y′, y): the labels, mended where the game plainly
  // disagrees.
  Labelling mended() { return best_with_errors(-1); }

  // The same for a game that has no unaries, and this weight on the edges of a node with four neighbours.
  Labelling smoothed(double weight);

  // What a model that was trained on this loss predicts. It needs no labels.
  Labelling predicted(Loss loss);

  WeighedGame game;
  std::vector<double> by_unary;
  std::vector<double> by_weight;

 private:
  std::vector<double> marginals_without_edges() const;
  LossValue value_of_marginals(Loss loss);
  Labelling best_with_errors(double reward);
  bool has_labels(const Edge& edge) const { return has_label_[edge.a] != 0 && has_label_[edge.b] != 0; }
  void set_marginals(std::span<const Label> labels);
  template <double kDiffer(std::span<const double>, std::span<const double>)>
  double set_gradients();

  std::unique_ptr<Adversary> adversary_;
  Labelling truth_;
  std::vector<std::uint8_t> has_label_;  // or a known one
  std::vector<double> marginals_;
};

}  // namespace arcut
