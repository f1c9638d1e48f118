#include "features/gaussian_features.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "arcut/random.hpp"
#include "base/row_hash.hpp"
#include "features/scaling.hpp"

namespace arcut {
namespace {

// A smaller pivot would magnify the rounding of single precision.
constexpr float kLeastResidual = 3e-4F;
constexpr std::size_t kTile = 64;

using Rows = std::vector<std::size_t>;

constexpr std::size_t kGroup = 3;
constexpr std::size_t kLeastCentres = 32;  // so that a table of four different rows can still learn XOR
constexpr std::size_t kRowsInBatch = 512;

// Fewer centres than columns cannot even span the linear functions. A point on each axis restores them.
constexpr double kAxisStep = 0.4;
constexpr std::size_t kMostWithAxes = 512;  // they take columns² numbers

// A sample with no row twice. The mean of a row's copies would be that row, and would give it away.
Rows different_rows(const FeatureMatrix& rows, std::size_t most, Random& random) {
  std::unordered_set<std::uint64_t> seen;
  Rows chosen;
  for (const std::size_t row : random.permutation(rows.rows)) {
    if (seen.insert(hash_of(rows.row(row))).second) chosen.push_back(row);
    if (chosen.size() == most) break;
  }
  return chosen;
}

// Three digits are enough to place a landmark, and make a model's file half as large.
float rounded(double value) {
  if (value == 0) return 0;
  const double unit = std::pow(10.0, std::floor(std::log10(std::abs(value))) - 2);
  return static_cast<float>(std::round(value / unit) * unit);
}

// Appends a point to sparse rows, and clears it.
void move_point(std::vector<double>& point, FeatureMatrix& centres) {
  for (std::uint32_t c = 0; c < point.size(); ++c) {
    if (point[c] == 0) continue;
    centres.indices.push_back(c);
    centres.values.push_back(rounded(point[c]));
    point[c] = 0;
  }
  centres.row_starts.push_back(centres.values.size());
  ++centres.rows;
}

// Groups each of the pool's first rows with the nearest that are still free, and takes them out of the pool.
std::vector<Rows> take_groups(const FeatureMatrix& rows, std::span<const float> lengths, Rows& pool,
                              LandmarkBlock& block, const ParallelFor& parallel) {
  const std::size_t seeds = std::min(kLanes, pool.size());
  block.load(rows, std::span(pool).first(seeds));
  std::vector<Lanes> distances(pool.size());
  for_batches(parallel, pool.size(), kRowsInBatch, [&](std::size_t first, std::size_t end) {
    block.squared_distances(rows, std::span(pool).subspan(first, end - first), lengths, &distances[first]);
  });

  std::vector<Rows> groups;
  Rows free = indices_below(pool.size());
  for (std::size_t seed = free[0]; seed < seeds && free.size() >= kGroup;) {
    Rows& group = groups.emplace_back(1, pool[seed]);
    free.erase(free.begin());
    while (group.size() < kGroup) {
      const auto nearest = std::min_element(free.begin(), free.end(), [&](std::size_t a, std::size_t b) {
        return distances[a][seed] < distances[b][seed];
      });
      group.push_back(pool[*nearest]);
      free.erase(nearest);
    }
    seed = free.empty() ? seeds : free[0];
  }
  for (std::size_t& place : free) place = pool[place];
  pool = std::move(free);
  return groups;
}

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

FeatureMatrix group_centres(const FeatureMatrix& rows, std::size_t most, std::uint64_t seed,
                            const ParallelFor& parallel) {
  Random random(seed);
  Rows pool = different_rows(rows, kGroup * std::min(most, rows.rows), random);
  const std::vector<float> lengths = squared_lengths(rows);
  FeatureMatrix centres{0, rows.columns, {}, {}, {0}};
  std::vector<double> point(rows.columns);
  LandmarkBlock block;
  while (pool.size() >= kGroup) {
    for (const Rows& group : take_groups(rows, lengths, pool, block, parallel)) {
      for (const std::size_t row : group) {
        const FeatureRow x = rows.row(row);
        for (std::size_t k = 0; k < x.size; ++k) point[x.column(k)] += x.values[k] / double{kGroup};
      }
      move_point(point, centres);
    }
  }

  const bool too_few = centres.rows < rows.columns && !rows.sparse();
  if (too_few && centres.rows + rows.columns <= std::min(most, kMostWithAxes)) {
    for (double& along_axis : point) {
      along_axis = kAxisStep;
      move_point(point, centres);
    }
  }

  const std::size_t least = std::min(kLeastCentres, most);
  const Moments moments = centres.rows < least ? column_moments(rows) : Moments();
  while (centres.rows < least) {
    for (std::size_t c = 0; c < point.size(); ++c)
      point[c] = moments.mean[c] + std::sqrt(moments.variance[c]) * random.normal();
    move_point(point, centres);
  }
  return with_layout(std::move(centres), rows.sparse());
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
