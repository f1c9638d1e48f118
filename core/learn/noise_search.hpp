// Trains by cutting planes while it finds the rate of wrong labels.
//
// A rate only tilts the regulariser, so all rates share their planes. One that is too high asks for
// statistics that no labelling has: the objective turns negative and the weights run away. The search bisects
// on that sign and keeps the fit that errs least on the recorded labels, which under an even rate ranks
// models as the true labels would.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "learn/labelled_loss.hpp"

namespace arcut {

class NoiseSearch {
 public:
  // Given rates are kept unless the objective turns negative; then the search runs below them. Without any,
  // it looks for an even rate. `max_iterations` counts all of its calls to the oracle. Training starts at the
  // regulariser's centre.
  NoiseSearch(LabelledLoss loss, Regulariser regulariser, std::optional<LabelNoise> given, double gap,
              int max_iterations);

  // Asks the oracle at most once.
  void step();
  bool done() const { return stage_ == Stage::kDone; }

  // Of the best fit so far.
  const std::vector<double>& weights() const { return best_.weights; }
  LabelNoise noise() const { return noise_at(best_.share); }
  Convergence convergence() const;

 private:
  enum class Stage : std::uint8_t { kGiven, kPlain, kBisecting, kFinal, kDone };

  struct Fit {
    double share = 0;  // of the ceiling
    std::vector<double> weights;
    Convergence convergence;
    std::vector<int> said;
  };

  LabelNoise noise_at(double share) const { return {share * ceiling_.missed, share * ceiling_.false_alarm}; }
  Fit current_fit() const { return {share_, planes_.weights(), planes_.convergence()}; }
  double rate_at(double share) const { return share * (ceiling_.missed + ceiling_.false_alarm) / 2; }
  bool is_fit_over() const { return planes_.done() || iterations_ >= max_iterations_; }
  double gain_needed(const Fit& fit) const;
  double wanted_width() const;
  void begin(Stage stage, double share);
  void end_plain();
  void end_bisection();
  void go_on();

  LabelledLoss loss_;
  Regulariser regulariser_;
  CuttingPlanes planes_;
  bool is_given_;
  LabelNoise ceiling_;
  double gap_;
  int max_iterations_;

  Stage stage_ = Stage::kPlain;
  int iterations_ = 0;
  double share_ = 0;
  double low_ = 0;   // the objective is positive at this share
  double high_ = 1;  // and no higher share is worth trying
  Fit best_;
};

}  // namespace arcut
