// A k-d tree (Bentley, CACM 1975) with midpoint splits: exact nearest neighbours of points with few columns.
#pragma once

#include <array>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/random.hpp"
#include "features/nearest.hpp"

namespace arcut {

// Numbers the points in the order of its leaves.
class KdTree {
 public:
  static constexpr std::size_t kMostColumns = 6;  // past that, a search meets too many leaves

  KdTree(const Matrix<float>& points, std::uint64_t seed);

  const std::vector<std::size_t>& rows() const { return rows_; }  // of each point
  std::size_t leaves() const { return leaves_.size(); }

  // Fills the lists of the leaf's points, nearest first.
  void search(std::size_t leaf, Matrix<Neighbour>& nearest) const;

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

  template <std::size_t kColumns>
  class Query;

  Box box_around(int begin, int end, int parent) const;
  void split(int box);
  template <std::size_t kColumns>
  void search_leaf(int leaf, Matrix<Neighbour>& nearest) const;
  void join_equal_points(const Box& leaf, Matrix<Neighbour>& nearest) const;

  std::size_t columns_;
  std::uint64_t seed_;
  std::vector<std::size_t> rows_;
  std::vector<Point> points_;
  std::vector<Box> boxes_;
  std::vector<int> leaves_;
};

}  // namespace arcut
