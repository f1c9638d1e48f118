#include "features/centres.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "arcut/random.hpp"
#include "base/row_hash.hpp"
#include "features/gaussian_features.hpp"
#include "features/moments.hpp"

namespace arcut {
namespace {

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

}  // namespace arcut
