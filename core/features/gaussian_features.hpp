// Features whose dot products approach the Gaussian kernel exp(−γ ‖a − b‖²), by Nyström's method
// (Williams and Seeger, NeurIPS 2000).
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/parallel.hpp"
#include "base/simd/kernels.hpp"

namespace arcut {

// The kernel between any rows and up to 16 landmarks.
class LandmarkBlock {
 public:
  void load(const FeatureMatrix& features, std::span<const std::size_t> rows);

  // `squared_lengths` has an entry for each row of `features`.
  void squared_distances(const FeatureMatrix& features, std::span<const std::size_t> rows,
                         std::span<const float> squared_lengths, Lanes* values) const;
  void kernel(const FeatureMatrix& features, std::span<const std::size_t> rows,
              std::span<const float> squared_lengths, float gamma, Lanes* values) const;

 private:
  std::vector<Lanes> by_feature_;
  std::vector<std::size_t> touched_;
  Lanes squared_lengths_{};
};

std::vector<float> squared_lengths(const FeatureMatrix& features);

// Landmarks that give no row away: the centres of small groups of near rows, by microaggregation
// (Domingo-Ferrer and Mateo-Sanz, IEEE TKDE 2002). No two groups share a row, because overlapping means could
// be solved for their rows.
//
// Returns at most `most` points, in a random order. Each is the mean of three different rows. Where that
// makes too few, points on the axes or drawn around the columns' means are added.
FeatureMatrix group_centres(const FeatureMatrix& rows, std::size_t most, std::uint64_t seed,
                            const ParallelFor& parallel = serial_for);

// A Cholesky factorisation of the kernel matrix, 16 columns at a time, that stops at the rank limit. Each
// candidate becomes a landmark, unless those before it already explain it.
class GaussianFeatures {
 public:
  // Without `candidates`, they are the points themselves, in a random order.
  GaussianFeatures(FeatureMatrix points, FeatureMatrix candidates, double gamma, std::size_t max_rank,
                   std::uint64_t seed);

  void step(const ParallelFor& parallel);
  bool done() const { return next_ == order_.size() || width_ == factor_.columns; }

  // Once done: a row of features for each point. Call it once.
  FeatureMatrix take_features();

  // Weights on those features as weights on the kernel's values at the landmarks.
  Matrix<float> landmark_weights(const Matrix<float>& weights) const;
  FeatureMatrix landmarks() const { return points_.select(landmarks_); }

 private:
  void unexplained(std::span<const std::size_t> rows, Lanes* values) const;
  std::vector<std::size_t> factor_pivots(const std::vector<std::size_t>& candidates);
  void extend_rows(std::span<const std::size_t> rows, std::size_t added);

  std::size_t point_count_;
  FeatureMatrix points_;  // and then the candidates
  std::vector<float> squared_lengths_;
  float gamma_;
  std::vector<std::size_t> order_;
  std::size_t next_ = 0;
  std::vector<std::size_t> landmarks_;
  std::vector<float> residual_;  // what the factor has not yet explained of each point's kernel with itself
  FeatureMatrix factor_;
  std::size_t width_ = 0;
  FeatureMatrix triangle_;  // the landmarks' rows of the factor

  // Scratch space for the 16 candidates that are being factored.
  LandmarkBlock block_;
  std::vector<Lanes> block_factor_;
  std::array<Lanes, kLanes> inverse_{};
};

}  // namespace arcut
