// A k-d tree (Bentley, CACM 1975) with midpoint splits: exact nearest neighbours of points with few columns.
//
// It is ours and not a library's because the order of its leaves and its ties shape the multigrid of label
// spreading, on which the answers of version 1's fill models rest. Without it, `fill` takes up to four times
// as long on a large table.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/random.hpp"
#include "features/nearest.hpp"

namespace arcut {

// Numbers the points in the order of its leaves.
class KdTree {
 public:
  static constexpr std::size_t kMostColumns = 6;  // past that, a search meets too many leaves

  // The rows are shuffled, lest ties follow a table that is sorted by its class.
  KdTree(const Matrix<float>& points, std::uint64_t seed)
      : columns_(points.columns),
        seed_(seed),
        rows_(Random(seed).permutation(points.rows)),
        points_(points.rows) {
    for (std::size_t point = 0; point < rows_.size(); ++point)
      std::memcpy(points_[point].data(), points.row(rows_[point]).data(), columns_ * sizeof(float));
    boxes_.reserve(points.rows / 4);
    boxes_.push_back(box_around(0, static_cast<int>(points.rows), 0));
    split(0);
  }

  const std::vector<std::size_t>& rows() const { return rows_; }  // of each point
  std::size_t leaves() const { return leaves_.size(); }

  // Fills the lists of the leaf's points, nearest first.
  void search(std::size_t leaf, Matrix<Neighbour>& nearest) const {
    const Box& box = boxes_[leaves_[leaf]];
    if (box.end - box.begin > std::max(kPointsInBox, static_cast<int>(nearest.columns)))
      return join_equal_points(box, nearest);
    search_leaf<2>(leaves_[leaf], nearest);
  }

 private:
  using Point = std::array<Float4, 2>;

  // Siblings are numbered 2i + 1 and 2i + 2.
  struct Box {
    Point least;
    Point most;
    int begin;
    int end;
    int parent;
    int first_child = 0;  // 0 in a leaf
  };

  static constexpr int kPointsInBox = 16;  // but equal points are never parted

  static float coordinate(const std::array<Float4, 2>& point, std::size_t column) {
    return point[column / kSimdWidth][column % kSimdWidth];
  }

  // Four points of a leaf search together, outwards from it.
  template <std::size_t kColumns>
  class Query {
   public:
    Query(const KdTree& tree, int leaf, int first, std::size_t neighbours) : tree_(tree), found_(neighbours) {
      for (std::size_t lane = 0; lane < kSimdWidth; ++lane) {
        own_[lane] = std::min(first + static_cast<int>(lane), tree.boxes_[leaf].end - 1);
        for (std::size_t c = 0; c < kColumns; ++c) place_[c][lane] = coordinate(tree.points_[own_[lane]], c);
      }
      scan(tree.boxes_[leaf]);
      for (int box = leaf; box != 0; box = tree.boxes_[box].parent) {
        const Box& sibling = tree.boxes_[box % 2 == 1 ? box + 1 : box - 1];
        if (found_.wants(distances_to(sibling))) visit(sibling);
      }
    }

    void store(Matrix<Neighbour>& nearest) const {
      for (std::size_t lane = 0; lane < kSimdWidth; ++lane) {
        for (std::size_t rank = 0; rank < nearest.columns; ++rank)
          nearest(own_[lane], rank) = found_.at(lane, rank);
      }
    }

   private:
    Float4 distances_to(const Box& box) const {
      Float4 sum{};
      for (std::size_t c = 0; c < kColumns; ++c) {
        const Float4 gap = larger(
            larger(coordinate(box.least, c) - place_[c], place_[c] - coordinate(box.most, c)), Float4{});
        sum += gap * gap;
      }
      return sum;
    }

    void visit(const Box& box) {
      if (box.first_child == 0) return scan(box);
      const Box* children = &tree_.boxes_[box.first_child];
      const std::array distances{distances_to(children[0]), distances_to(children[1])};
      const auto nearer = static_cast<std::size_t>(distances[1][0] < distances[0][0]);
      if (found_.wants(distances[nearer])) visit(children[nearer]);
      if (found_.wants(distances[1 - nearer])) visit(children[1 - nearer]);
    }

    void scan(const Box& leaf) {
      // A longer leaf holds equal points, and no list has room for more of them.
      const int end = std::min(leaf.end, leaf.begin + static_cast<int>(kMaxNeighbours));
      found_.offer(leaf.begin, end, [&](int point) {
        Float4 sum = own_ == point ? Float4{} + kInfinity : Float4{};
        for (std::size_t c = 0; c < kColumns; ++c) {
          const Float4 gap = place_[c] - coordinate(tree_.points_[point], c);
          sum += gap * gap;
        }
        return sum;
      });
    }

    const KdTree& tree_;
    Int4 own_{};
    std::array<Float4, kColumns> place_{};
    NearestOfFour found_;
  };

  Box box_around(int begin, int end, int parent) const {
    Point least = points_[begin];
    Point most = least;
    for (int point = begin; point < end; ++point) {
      least = {smaller(least[0], points_[point][0]), smaller(least[1], points_[point][1])};
      most = {larger(most[0], points_[point][0]), larger(most[1], points_[point][1])};
    }
    return {least, most, begin, end, parent};
  }

  // Halves the longest side. A float can be halved only so often, which bounds the depth.
  void split(int box) {
    const auto [least, most, begin, end, parent, first_child] = boxes_[box];
    const Point sides{most[0] - least[0], most[1] - least[1]};
    std::size_t longest = 0;
    for (std::size_t c = 1; c < columns_; ++c)
      longest = coordinate(sides, c) > coordinate(sides, longest) ? c : longest;
    if (end - begin <= kPointsInBox || coordinate(sides, longest) == 0) {
      leaves_.push_back(box);
      return;
    }

    float cut = coordinate(least, longest) + coordinate(sides, longest) / 2;
    if (cut >= coordinate(most, longest)) cut = coordinate(least, longest);
    int middle = begin;
    // std::partition would mispredict every other point, and its order differs between libraries.
    for (int point = begin; point < end; ++point) {
      const bool below = coordinate(points_[point], longest) <= cut;
      std::swap(points_[point], points_[middle]);
      std::swap(rows_[point], rows_[middle]);
      middle += static_cast<int>(below);
    }
    const auto child = static_cast<int>(boxes_.size());
    boxes_[box].first_child = child;
    boxes_.push_back(box_around(begin, middle, box));
    boxes_.push_back(box_around(middle, end, box));
    split(child);
    split(child + 1);
  }

  // Columns past the last are 0.
  template <std::size_t kColumns>
  void search_leaf(int leaf, Matrix<Neighbour>& nearest) const {
    if constexpr (kColumns < kMostColumns) {
      if (columns_ > kColumns) return search_leaf<kColumns + 2>(leaf, nearest);
    }
    for (int first = boxes_[leaf].begin; first < boxes_[leaf].end; first += kSimdWidth)
      Query<kColumns>(*this, leaf, first, nearest.columns).store(nearest);
  }

  // Any of them are nearest. Random ones let a label spread to all, where the first few would form an island.
  void join_equal_points(const Box& leaf, Matrix<Neighbour>& nearest) const {
    const auto count = static_cast<std::size_t>(leaf.end - leaf.begin);
    const std::vector<std::size_t> skips = Random(seed_).permutation(count - 1);
    for (std::size_t k = 0; k < count; ++k) {
      for (std::size_t rank = 0; rank < nearest.columns; ++rank)
        nearest(leaf.begin + k, rank) = {0, leaf.begin + static_cast<int>((k + 1 + skips[rank]) % count)};
    }
  }

  std::size_t columns_;
  std::uint64_t seed_;
  std::vector<std::size_t> rows_;
  std::vector<Point> points_;
  std::vector<Box> boxes_;
  std::vector<int> leaves_;
};

}  // namespace arcut
