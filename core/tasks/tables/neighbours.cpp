#include <algorithm>
#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/random.hpp"
#include "arcut/tasks/row_graph.hpp"
#include "learn/simd/kernels.hpp"

namespace arcut {
namespace {

constexpr std::size_t kExactPoints = 4000;
constexpr std::size_t kLeafPoints = 400;
constexpr int kTrees = 6;
constexpr std::size_t kBatch = 1024;
constexpr double kSharpness = 5;    // of the Gaussian, at the distance of the furthest neighbour
constexpr double kOneSided = 0.25;  // the weight of a pair of which only one counts the other as near
constexpr float kNowhere = std::numeric_limits<float>::infinity();

float squared_distance(std::span<const float> a, std::span<const float> b) {
  float sum = 0;
  std::array<float, 4> sums{};
  std::size_t c = 0;
  for (; c + sums.size() <= a.size(); c += sums.size()) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += (a[c + k] - b[c + k]) * (a[c + k] - b[c + k]);
  }
  for (; c < a.size(); ++c) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum + sums[0] + sums[1] + sums[2] + sums[3];
}

// Halves the points, by which of two of them they are nearer to, until the parts are leaves.
void split(const Matrix<float>& points, std::span<std::size_t> part, Random& random,
           std::vector<std::span<std::size_t>>& leaves) {
  if (part.size() <= kLeafPoints) return leaves.push_back(part);
  const std::span<const float> a = points.row(part[random.below(part.size())]);
  const std::span<const float> b = points.row(part[random.below(part.size())]);
  std::vector<std::pair<float, std::size_t>> sides;
  for (const std::size_t point : part) {
    sides.emplace_back(squared_distance(points.row(point), a) - squared_distance(points.row(point), b),
                       point);
  }
  // The halves keep their order, which a library's partition would not promise.
  std::vector<std::pair<float, std::size_t>> ranked = sides;
  const std::size_t half = part.size() / 2;
  std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(half), ranked.end());
  std::array<std::size_t, 2> next{0, half};
  for (const auto& side : sides) part[next[side < ranked[half] ? 0 : 1]++] = side.second;
  split(points, part.first(half), random, leaves);
  split(points, part.subspan(half), random, leaves);
}

}  // namespace

NeighbourSearch::NeighbourSearch(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed)
    : points_(points), seed_(seed), steps_left_(points.rows <= kExactPoints ? 1 : kTrees + 1) {
  if (neighbours < 1 || neighbours > kMaxNeighbours)
    throw Error("a row needs from 1 to " + std::to_string(kMaxNeighbours) + " neighbours");
  nearest_ = {points.rows, std::min(neighbours, std::max<std::size_t>(points.rows, 1) - 1), {kNowhere, -1}};
  if (nearest_.columns == 0) steps_left_ = 0;
}

void NeighbourSearch::offer(std::size_t point, Neighbour found) {
  const std::span<Neighbour> list = nearest_.row(point);
  if (found.squared_distance >= list.back().squared_distance || found.point == static_cast<int>(point))
    return;
  for (const Neighbour& neighbour : list) {
    if (neighbour.point == found.point) return;
  }
  std::size_t place = list.size() - 1;
  for (; place > 0 && list[place - 1].squared_distance > found.squared_distance; --place)
    list[place] = list[place - 1];
  list[place] = found;
}

void NeighbourSearch::compare_all(std::span<const std::size_t> leaf) {
  std::vector<const float*> starts;
  std::vector<float> lengths;
  for (const std::size_t point : leaf) {
    starts.push_back(points_.row(point).data());
    lengths.push_back(squared_length({starts.back(), nullptr, points_.columns}));
  }
  std::vector<Lanes> block(points_.columns);
  std::vector<Lanes> products(leaf.size());
  for (std::size_t first = 0; first < leaf.size(); first += kLanes) {
    const std::size_t used = std::min(kLanes, leaf.size() - first);
    Lanes own{};
    Lanes worst;
    worst.fill(-kNowhere);
    for (std::size_t lane = 0; lane < used; ++lane) {
      for (std::size_t c = 0; c < block.size(); ++c) block[c][lane] = starts[first + lane][c];
      own[lane] = lengths[first + lane];
      worst[lane] = nearest_.row(leaf[first + lane]).back().squared_distance;
    }
    kernels().dot_rows(starts.data(), leaf.size(), block.size(), block.data(), products.data());
    for (std::size_t other = 0; other < leaf.size(); ++other) {
      Lanes distances;
      int nearer = 0;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        distances[lane] = own[lane] + lengths[other] - 2 * products[other][lane];
        nearer += static_cast<int>(distances[lane] < worst[lane]);
      }
      for (std::size_t lane = 0; nearer > 0; ++lane) {
        if (!(distances[lane] < worst[lane])) continue;
        --nearer;
        offer(leaf[first + lane], {std::max(distances[lane], 0.0F), static_cast<int>(leaf[other])});
        worst[lane] = nearest_.row(leaf[first + lane]).back().squared_distance;
      }
    }
  }
}

void NeighbourSearch::search_tree(const ParallelFor& parallel) {
  Random random(seed_ + static_cast<std::uint64_t>(steps_left_));
  std::vector<std::size_t> order = indices_below(points_.rows);
  std::vector<std::span<std::size_t>> leaves;
  split(points_, order, random, leaves);
  parallel(leaves.size(), [&](std::size_t leaf) { compare_all(leaves[leaf]); });
}

void NeighbourSearch::ask_neighbours(const ParallelFor& parallel) {
  const Matrix<Neighbour> old = nearest_;
  parallel((old.rows + kBatch - 1) / kBatch, [&](std::size_t batch) {
    for (std::size_t point = batch * kBatch; point < std::min(old.rows, (batch + 1) * kBatch); ++point) {
      for (const Neighbour& near : old.row(point)) {
        for (const Neighbour& next : old.row(near.point).first(std::min<std::size_t>(old.columns, 10))) {
          offer(point, {squared_distance(points_.row(point), points_.row(next.point)), next.point});
        }
      }
    }
  });
}

void NeighbourSearch::step(const ParallelFor& parallel) {
  if (done()) return;
  if (points_.rows <= kExactPoints) {
    // In a random order, lest ties between equal rows follow a table that is sorted by its class.
    compare_all(Random(seed_).permutation(points_.rows));
  } else if (steps_left_ > 1) {
    search_tree(parallel);
  } else {
    ask_neighbours(parallel);
  }
  --steps_left_;
}

std::vector<Edge> NeighbourSearch::edges() const {
  std::vector<Edge> edges;
  const auto reach = [&](std::size_t point) { return nearest_.row(point).back().squared_distance + 1e-6; };
  for (std::size_t point = 0; point < nearest_.rows; ++point) {
    const auto self = static_cast<int>(point);
    for (const auto& [distance, other] : nearest_.row(point)) {
      const std::span<const Neighbour> theirs = nearest_.row(other);
      const bool mutual = std::any_of(theirs.begin(), theirs.end(),
                                      [&](const Neighbour& near) { return near.point == self; });
      if (mutual && other < self) continue;
      const double spread = distance / std::sqrt(reach(point) * reach(other));
      edges.push_back(
          {self, other, (mutual ? 1 : kOneSided) * std::exp(-kSharpness * std::min(spread, 4.0))});
    }
  }
  return edges;
}

std::vector<Edge> neighbour_edges(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed,
                                  const ParallelFor& parallel) {
  NeighbourSearch search(points, neighbours, seed);
  while (!search.done()) search.step(parallel);
  return search.edges();
}

void require_complete_size(std::size_t rows) {
  if (rows <= kMaxCompleteRows) return;
  throw Error("the complete graph takes at most " + std::to_string(kMaxCompleteRows) + " rows, not " +
              std::to_string(rows) + "; use the graph of neighbours");
}

std::vector<Edge> complete_edges(const Matrix<float>& points) {
  require_complete_size(points.rows);
  std::vector<Edge> edges;
  edges.reserve(points.rows * points.rows / 2);
  for (int a = 0; a < static_cast<int>(points.rows); ++a) {
    for (int b = 0; b < a; ++b)
      edges.push_back({a, b, std::exp(-squared_distance(points.row(a), points.row(b)))});
  }
  return edges;
}

}  // namespace arcut
