// The methods that the paper compares ARC with. Labels must all be known.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arcut/matrix.hpp"
#include "arcut/parallel.hpp"
#include "arcut/target.hpp"

namespace arcut::paper {

inline constexpr std::size_t kNeighbours = 10;  // as in the ML-kNN paper

struct Problem {
  FeatureMatrix train;
  LabelMatrix labels;  // of the training rows
  FeatureMatrix test;
  std::vector<Target> targets;  // may be empty, if no target has several classes
};

// Gives every method the same input, fitted on the training rows: ARC's `standard` scaling for dense rows,
// and its `none` for sparse ones.
Problem standardised(Problem problem);

// A label is 1 where its margin is positive. A target of classes takes the class with the highest margin.
LabelMatrix labels_by_margin(const Matrix<double>& margins, std::span<const Target> targets);

// Each of the following returns its labels for the test rows.

// Each label's majority.
LabelMatrix constant_predictor(const Problem& problem);

// Zhang and Zhou (2007): for each label, the likelier value given how many of the k nearest training rows
// have it, with Laplace smoothing. Of rows at equal distance the earlier is nearer.
LabelMatrix ml_knn(const Problem& problem, std::size_t k = kNeighbours,
                   const ParallelFor& parallel = serial_for);

// A linear SVM for each label. It is our own trainer with the hinge loss and no edges, which tunes λ itself.
LabelMatrix binary_relevance(const Problem& problem, std::uint64_t seed = 1,
                             const ParallelFor& parallel = serial_for);

// Elisseeff and Weston (2001), with a linear kernel and their learned threshold. C is chosen by three-fold
// validation.
LabelMatrix rank_svm(const Problem& problem, std::uint64_t seed = 1,
                     const ParallelFor& parallel = serial_for);

}  // namespace arcut::paper
