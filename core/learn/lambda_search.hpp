// Chooses λ by cross-validation. From a first guess it walks down by tens, or else up, for as long as the
// held-out labels clearly gain. Each fold keeps its cutting planes along the way.
#pragma once

#include <functional>
#include <vector>

#include "learn/labelled_loss.hpp"

namespace arcut {

struct LossFold {
  LabelledLoss training;
  std::vector<std::size_t> held_out;  // among the recorded labels of the whole
};

// About a third of the weights for each label, from 1e-4 to 1.
double guess_lambda(std::size_t labels, std::size_t weights);

// Whether there are enough labels for folds, and so few that the guess can be bettered.
bool is_worth_tuning(std::size_t labels, std::size_t weights);

class LambdaSearch {
 public:
  // The folds hold out each label once.
  LambdaSearch(LabelledLoss whole, std::vector<LossFold> folds,
               std::function<Regulariser(double lambda)> regulariser, LabelNoise noise, int max_iterations);

  // Asks one fold's oracle at most once.
  void step();
  bool done() const { return done_; }

  double lambda() const;  // the best so far

 private:
  struct Run {
    CuttingPlanes planes;
    std::vector<double> tilt;
    std::vector<std::size_t> held_out;
  };

  void end_fold();
  void walk();

  LabelledLoss whole_;
  std::function<Regulariser(double lambda)> regulariser_;
  LabelNoise noise_;
  std::vector<Run> runs_;

  // Places on the ladder of λs.
  int guess_;
  int place_;
  int best_place_;

  std::size_t fold_ = 0;
  std::vector<int> said_;  // of each label, by the fold that holds it out
  std::vector<int> best_said_;
  bool done_ = false;
};

}  // namespace arcut
