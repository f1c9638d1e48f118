// Logistic regression, which gives a table's probabilities. The ARC loss cannot: it cares only which side of
// ½ a label falls on, so it learns nothing about a class that is nowhere the likelier one. This minimises
//
//   ‖weights‖² / (2 C) + the sum over rows of the log loss,
//
// with a sigmoid for each tag or two-valued label, and a softmax for the classes of a target. The method is
// nonlinear conjugate gradients (Polak and Ribière), preconditioned by an estimate of the Hessian's diagonal.
//
// Several fits, each to its own rows, are made side by side. The vector kernels take 16 columns at a time, so
// all the folds of one label cost no more than a single fold.
#pragma once

#include <span>
#include <vector>

#include "arcut/parallel.hpp"
#include "arcut/target.hpp"
#include "base/simd/kernels.hpp"
#include "base/steps.hpp"

namespace arcut {

// A row of weights for each feature, and a column for each label.
struct LinearWeights {
  Matrix<float> weights;
  std::vector<float> intercepts;
};

class LogisticRegression {
 public:
  // `fits` lists the rows that each fit learns from. The features must outlive this object.
  LogisticRegression(const FeatureMatrix& features, LabelMatrix labels, std::span<const Target> targets,
                     const std::vector<std::vector<std::size_t>>& fits, ParallelFor parallel);

  // Starts from the weights of the last call.
  Steps<> solve(double c);

  LinearWeights weights(std::size_t fit) const;

 private:
  // Labels that are solved together: the classes of one target, or up to 16 labels with a sigmoid each.
  // Column `fit * labels + k` is the part's label k in that fit.
  struct Part {
    std::size_t first = 0;
    std::size_t labels = 0;
    bool softmax = false;
    std::vector<Lanes> weights;  // for each block of columns: a row for each feature, then the intercepts
  };
  class Descent;

  void start(Part& part) const;

  const FeatureMatrix& features_;
  LabelMatrix labels_;
  ParallelFor parallel_;
  std::vector<std::size_t> rows_;    // those that any fit learns from
  Matrix<std::uint8_t> learns_;      // by row and fit
  std::vector<float> mean_squares_;  // of each feature, and then of the intercept's constant 1
  std::vector<Part> parts_;
};

}  // namespace arcut
