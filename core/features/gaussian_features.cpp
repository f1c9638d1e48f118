#include "features/gaussian_features.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/random.hpp"

namespace arcut {
namespace {

// A smaller pivot would magnify the rounding of single precision.
constexpr float kLeastResidual = 3e-4F;
constexpr std::size_t kTile = 64;

}  // namespace

void LandmarkBlock::load(const FeatureMatrix& features, std::span<const std::size_t> rows) {
  for (const std::size_t column : touched_) by_feature_[column] = {};
  touched_.clear();
  by_feature_.resize(features.columns);
  for (std::size_t lane = 0; lane < rows.size(); ++lane) {
    const FeatureRow x = features.row(rows[lane]);
    squared_lengths_[lane] = squared_length(x);
    for (std::size_t k = 0; k < x.size; ++k) by_feature_[x.column(k)][lane] = x.values[k];
    if (x.indices != nullptr) touched_.insert(touched_.end(), x.indices, x.indices + x.size);
  }
}

void LandmarkBlock::squared_distances(const FeatureMatrix& features, std::span<const std::size_t> rows,
                                      std::span<const float> squared_lengths, Lanes* values) const {
  dot_rows(features, rows, by_feature_.data(), values);
  const Lanes theirs = squared_lengths_;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const float own = squared_lengths[rows[i]];
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      values[i][lane] = own - 2 * values[i][lane] + theirs[lane];
  }
}

void LandmarkBlock::kernel(const FeatureMatrix& features, std::span<const std::size_t> rows,
                           std::span<const float> squared_lengths, float gamma, Lanes* values) const {
  squared_distances(features, rows, squared_lengths, values);
  for (Lanes& row : std::span(values, rows.size())) {
    for (float& value : row) value *= -gamma;
  }
  kernels().decay(values, rows.size());
}

std::vector<float> squared_lengths(const FeatureMatrix& features) {
  std::vector<float> lengths(features.rows);
  for (std::size_t r = 0; r < features.rows; ++r) lengths[r] = squared_length(features.row(r));
  return lengths;
}

GaussianFeatures::GaussianFeatures(FeatureMatrix points, FeatureMatrix candidates, double gamma,
                                   std::size_t max_rank, std::uint64_t seed)
    : point_count_(points.rows), points_(std::move(points)), gamma_(static_cast<float>(gamma)) {
  if (candidates.rows == 0) {
    order_ = Random(seed).permutation(point_count_);
  } else {
    order_.resize(candidates.rows);
    std::iota(order_.begin(), order_.end(), point_count_);
    candidates.origins = points_.origins;
    points_.append(std::move(candidates));
  }
  squared_lengths_ = squared_lengths(points_);
  residual_.assign(points_.rows, 1);
  factor_ = FeatureMatrix::dense(points_.rows, std::min(max_rank, order_.size()));
}

void GaussianFeatures::step(const ParallelFor& parallel) {
  std::vector<std::size_t> candidates;
  while (next_ < order_.size() && candidates.size() < std::min(kLanes, factor_.columns - width_)) {
    const std::size_t row = order_[next_++];
    if (residual_[row] > kLeastResidual) candidates.push_back(row);
  }
  block_.load(points_, candidates);
  block_factor_.assign(width_, {});
  for (std::size_t lane = 0; lane < candidates.size(); ++lane) {
    const float* const row = factor_.row(candidates[lane]).values;
    for (std::size_t k = 0; k < width_; ++k) block_factor_[k][lane] = row[k];
  }
  const std::vector<std::size_t> pivots = factor_pivots(candidates);
  if (pivots.empty()) return;

  // The rows of earlier landmarks are complete: the factor is triangular.
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < points_.rows; ++row) {
    if (residual_[row] > -1) rows.push_back(row);
  }
  for_batches(parallel, rows.size(), kTile, [&](std::size_t first, std::size_t end) {
    extend_rows(std::span(rows).subspan(first, end - first), pivots.size());
  });
  for (const std::size_t row : pivots) residual_[row] = -1;
  landmarks_.insert(landmarks_.end(), pivots.begin(), pivots.end());
  width_ += pivots.size();
}

// The kernel with the block's candidates, less what the factor has of it so far.
void GaussianFeatures::unexplained(std::span<const std::size_t> rows, Lanes* values) const {
  block_.kernel(points_, rows, squared_lengths_, gamma_, values);
  std::array<const float*, kTile> starts{};
  for (std::size_t i = 0; i < rows.size(); ++i) starts[i] = factor_.row(rows[i]).values;
  std::array<Lanes, kTile> explained;
  kernels().dot_rows(starts.data(), rows.size(), width_, block_factor_.data(), explained.data());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) values[i][lane] -= explained[i][lane];
  }
}

// Gram-Schmidt among the candidates. Column j of inverse_ mixes them into the j-th new feature.
std::vector<std::size_t> GaussianFeatures::factor_pivots(const std::vector<std::size_t>& candidates) {
  using Mix = std::array<double, kLanes>;
  std::array<Lanes, kLanes> gram;
  unexplained(candidates, gram.data());
  std::vector<Mix> mixes;
  std::vector<std::size_t> pivots;
  inverse_ = {};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    Mix mix{};
    mix[i] = 1;
    double residual = gram[i][i];
    for (const Mix& earlier : mixes) {
      const double overlap = std::inner_product(earlier.begin(), earlier.end(), gram[i].begin(), 0.0);
      residual -= overlap * overlap;
      for (std::size_t lane = 0; lane < i; ++lane) mix[lane] -= overlap * earlier[lane];
    }
    if (!(residual > kLeastResidual)) continue;
    for (std::size_t lane = 0; lane <= i; ++lane) {
      mix[lane] /= std::sqrt(residual);
      inverse_[lane][pivots.size()] = static_cast<float>(mix[lane]);
    }
    mixes.push_back(mix);
    pivots.push_back(candidates[i]);
  }
  return pivots;
}

void GaussianFeatures::extend_rows(std::span<const std::size_t> rows, std::size_t added) {
  std::array<Lanes, kTile> values;
  unexplained(rows, values.data());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Lanes features;
    kernels().dot({values[i].data(), nullptr, kLanes}, inverse_.data(), {}, kLanes, features);
    std::copy_n(features.begin(), added, &factor_.values[rows[i] * factor_.columns + width_]);
    residual_[rows[i]] =
        std::max(residual_[rows[i]] - squared_length({features.data(), nullptr, kLanes}), 0.0F);
  }
}

FeatureMatrix GaussianFeatures::take_features() {
  for (std::size_t row = 1; row < factor_.rows && width_ < factor_.columns; ++row) {
    const float* const start = factor_.row(row).values;
    std::copy(start, start + width_, factor_.values.data() + row * width_);
  }
  factor_.columns = width_;
  triangle_ = factor_.select(landmarks_);
  factor_.rows = point_count_;
  factor_.values.resize(point_count_ * width_);
  return std::move(factor_);
}

// The features are L⁻¹ k for the triangle L, so the weights on k are L⁻ᵀ w.
Matrix<float> GaussianFeatures::landmark_weights(const Matrix<float>& weights) const {
  Matrix<double> rest(weights.rows, weights.columns);
  std::copy(weights.values.begin(), weights.values.end(), rest.values.begin());
  Matrix<float> solved(weights.rows, weights.columns);
  for (std::size_t j = width_; j-- > 0;) {
    const float* const row = triangle_.row(j).values;
    const std::span<float> done = solved.row(j);
    for (std::size_t label = 0; label < done.size(); ++label)
      done[label] = static_cast<float>(rest(j, label) / row[j]);
    for (std::size_t k = 0; k < j; ++k) {
      for (std::size_t label = 0; label < done.size(); ++label)
        rest(k, label) -= double{row[k]} * done[label];
    }
  }
  return solved;
}

}  // namespace arcut
