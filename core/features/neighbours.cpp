#include "features/neighbours.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "arcut/random.hpp"
#include "base/simd/kernels.hpp"
#include "features/kd_tree.hpp"

namespace arcut {
namespace {

constexpr std::size_t kExactPoints = 4000;
constexpr std::size_t kLeafPoints = 400;
constexpr int kTrees = 6;
constexpr std::size_t kMostCandidates = 10;  // of a neighbour's neighbours
constexpr std::size_t kBatch = 1024;
constexpr std::size_t kBatchLeaves = 64;
constexpr std::size_t kStepLeaves = 32 * kBatchLeaves;

// An edge's similarity is a Gaussian whose width follows the density around its ends: Zelnik-Manor and
// Perona's local scaling (NIPS 2004). Version 1's fill models were learned on these numbers, so keep them.
constexpr float kSharpness = 5;     // of the Gaussian, at the distance of the furthest neighbour
constexpr float kOneSided = 0.25F;  // the weight of a pair of which only one counts the other as near

float squared_distance(std::span<const float> a, std::span<const float> b) {
  Float4 sums{};
  std::size_t c = 0;
  for (; c + kSimdWidth <= a.size(); c += kSimdWidth) {
    const Float4 gap = floats_at(&a[c]) - floats_at(&b[c]);
    sums += gap * gap;
  }
  float sum = 0;
  for (; c < a.size(); ++c) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum + sum_of(sums);
}

// A random projection tree. Halves the points, by which of two of them they are nearer to, until the parts
// are leaves.
void split(const Matrix<float>& points, std::span<std::size_t> part, Random& random,
           std::vector<std::span<std::size_t>>& leaves) {
  if (part.size() <= kLeafPoints) {
    leaves.push_back(part);
    return;
  }
  const std::span<const float> a = points.row(part[random.below(part.size())]);
  const std::span<const float> b = points.row(part[random.below(part.size())]);
  std::vector<float> sides(part.size());
  for (std::size_t k = 0; k < part.size(); ++k) {
    sides[k] = squared_distance(points.row(part[k]), a) - squared_distance(points.row(part[k]), b);
  }
  std::vector<float> ranked = sides;
  const std::size_t half = part.size() / 2;
  std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(half), ranked.end());
  const float median = ranked[half];
  // Ties fill up the first half. The halves keep their order, which a library's partition would not promise.
  auto room_for_ties = static_cast<std::ptrdiff_t>(half) -
                       std::count_if(sides.begin(), sides.end(), [&](float side) { return side < median; });
  const std::vector<std::size_t> old(part.begin(), part.end());
  auto first_half = part.begin();
  auto second_half = part.subspan(half).begin();
  for (std::size_t k = 0; k < old.size(); ++k) {
    const bool tie_fits = sides[k] == median && room_for_ties > 0;
    if (tie_fits) --room_for_ties;
    auto& place = sides[k] < median || tie_fits ? first_half : second_half;
    *place++ = old[k];
  }
  split(points, part.first(half), random, leaves);
  split(points, part.subspan(half), random, leaves);
}

// The lists of neighbours that have been found so far, and the ways to improve them.
class NeighbourSearch {
 public:
  NeighbourSearch(const Matrix<float>& points, std::size_t neighbours)
      : points_(points),
        rows_(indices_below(points.rows)),
        nearest_(points.rows, neighbours, {kInfinity, -1}) {}

  void compare_all(std::span<const std::size_t> leaf) {
    std::vector<const float*> starts(leaf.size());
    std::vector<float> lengths(leaf.size());
    for (std::size_t k = 0; k < leaf.size(); ++k) {
      starts[k] = points_.row(leaf[k]).data();
      lengths[k] = squared_length({starts[k], nullptr, points_.columns});
    }
    std::vector<Lanes> block(points_.columns);
    std::vector<Lanes> products(leaf.size());
    for (std::size_t first = 0; first < leaf.size(); first += kLanes) {
      const std::size_t used = std::min(kLanes, leaf.size() - first);
      for (std::size_t lane = 0; lane < used; ++lane) {
        for (std::size_t c = 0; c < block.size(); ++c) block[c][lane] = starts[first + lane][c];
      }
      kernels().dot_rows(starts.data(), leaf.size(), block.size(), block.data(), products.data());
      for (std::size_t lane = 0; lane < used; lane += kSimdWidth)
        compare_four(leaf, first + lane, lengths, products);
    }
  }

  Steps<> search_kd_tree(std::uint64_t seed, const ParallelFor& parallel) {
    const KdTree tree(points_, seed);
    rows_ = tree.rows();
    for (std::size_t done = 0; done < tree.leaves(); done += kStepLeaves) {
      co_yield {};
      for_batches(parallel, std::min(kStepLeaves, tree.leaves() - done), kBatchLeaves,
                  [&](std::size_t first, std::size_t end) {
                    for (std::size_t leaf = first; leaf < end; ++leaf) tree.search(done + leaf, nearest_);
                  });
    }
  }

  void search_random_tree(Random random, const ParallelFor& parallel) {
    rows_ = indices_below(points_.rows);
    std::vector<std::span<std::size_t>> leaves;
    split(points_, rows_, random, leaves);
    parallel(leaves.size(), [&](std::size_t leaf) { compare_all(leaves[leaf]); });
  }

  void descend(const ParallelFor& parallel) {
    // The last tree's order becomes that of the nodes.
    std::vector<int> node_of(rows_.size());
    for (std::size_t node = 0; node < rows_.size(); ++node) node_of[rows_[node]] = static_cast<int>(node);
    nearest_ = nearest_.select(rows_);
    for (Neighbour& neighbour : nearest_.values) neighbour.point = node_of[neighbour.point];

    const Matrix<Neighbour> old = nearest_;
    const auto candidates = [&](const Neighbour& near) {
      return old.row(near.point).first(std::min(old.columns, kMostCandidates));
    };
    for_batches(parallel, old.rows, kBatch, [&](std::size_t first, std::size_t end) {
      for (std::size_t point = first; point < end; ++point) {
        for (const Neighbour& near : old.row(point)) {
          for (const Neighbour& next : candidates(near)) {
            offer(point,
                  {squared_distance(points_.row(rows_[point]), points_.row(rows_[next.point])), next.point});
          }
        }
      }
    });
  }

  Subgraph graph() const {
    Subgraph subgraph{rows_};
    std::vector<float> scales(nearest_.rows);
    for (std::size_t node = 0; node < scales.size(); ++node)
      scales[node] = 1 / std::sqrt(nearest_.row(node).back().squared_distance + 1e-6F);

    subgraph.edges.reserve(nearest_.values.size());
    std::array<Lanes, blocks_for(kMaxNeighbours)> similarities{};
    for (int node = 0; node < static_cast<int>(nearest_.rows); ++node) {
      const std::span<const Neighbour> list = nearest_.row(node);
      for (std::size_t k = 0; k < list.size(); ++k) {
        const float spread = list[k].squared_distance * scales[node] * scales[list[k].point];
        similarities[k / kLanes][k % kLanes] = -kSharpness * std::min(spread, 4.0F);
      }
      kernels().decay(similarities.data(), blocks_for(list.size()));
      for (std::size_t k = 0; k < list.size(); ++k) {
        const int other = list[k].point;
        const std::span<const Neighbour> theirs = nearest_.row(other);
        const bool mutual = std::count_if(theirs.begin(), theirs.end(),
                                          [&](Neighbour near) { return near.point == node; }) > 0;
        if (mutual && other < node) continue;
        subgraph.edges.push_back(
            {node, other, (mutual ? 1 : kOneSided) * similarities[k / kLanes][k % kLanes]});
      }
    }
    return subgraph;
  }

 private:
  void offer(std::size_t point, Neighbour found) {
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

  // `products` are those of every point of the leaf with the block that holds the four from `first` on.
  void compare_four(std::span<const std::size_t> leaf, std::size_t first, std::span<const float> lengths,
                    std::span<const Lanes> products) {
    const std::size_t used = std::min(kSimdWidth, leaf.size() - first);
    Float4 own{};
    Float4 bound{};
    for (std::size_t lane = 0; lane < used; ++lane) {
      own[lane] = lengths[first + lane];
      bound[lane] = nearest_.row(leaf[first + lane]).back().squared_distance;
    }
    NearestOfFour found(nearest_.columns + 1, bound);  // each finds itself too
    found.offer(0, static_cast<int>(leaf.size()), [&](int other) {
      const Float4 product = floats_at(&products[other][first % kLanes]);
      return larger(own + lengths[other] - 2 * product, Float4{});
    });
    for (std::size_t lane = 0; lane < used; ++lane) {
      for (std::size_t rank = 0; rank <= nearest_.columns; ++rank) {
        const auto [distance, other] = found.at(lane, rank);
        if (distance >= bound[lane]) break;
        offer(leaf[first + lane], {distance, static_cast<int>(leaf[other])});
      }
    }
  }

  const Matrix<float>& points_;
  std::vector<std::size_t> rows_;  // of each node
  Matrix<Neighbour> nearest_;      // nearest first; by node, once done
};

}  // namespace

Steps<Subgraph> neighbour_graph(const Matrix<float>& points, std::size_t neighbours, std::uint64_t seed,
                                ParallelFor parallel) {
  if (neighbours < 1 || neighbours > kMaxNeighbours)
    throw Error("a row needs from 1 to " + std::to_string(kMaxNeighbours) + " neighbours");
  Subgraph no_edges{indices_below(points.rows)};
  if (points.rows < 2) co_return no_edges;
  NeighbourSearch search(points, std::min(neighbours, points.rows - 1));
  if (points.rows <= kExactPoints) {
    // In a random order, lest ties between equal rows follow a table that is sorted by its class.
    search.compare_all(Random(seed).permutation(points.rows));
  } else if (points.columns <= KdTree::kMostColumns) {
    co_await search.search_kd_tree(seed, parallel);
  } else {
    for (int tree = kTrees; tree > 0; --tree) {
      search.search_random_tree(Random(seed + 1 + tree), parallel);
      co_yield {};
    }
    search.descend(parallel);
  }
  co_return search.graph();
}

std::vector<Edge> neighbour_edges(const Matrix<float>& points, std::size_t neighbours) {
  Subgraph subgraph = neighbour_graph(points, neighbours, /*seed=*/1, serial_for).finish();
  return subgraph.between_rows(std::move(subgraph.edges));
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
