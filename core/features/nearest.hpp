// Keeps the nearest of the points that it is offered, for four points at once.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "arcut/limits.hpp"
#include "base/simd/vectors.hpp"

namespace arcut {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

struct Neighbour {
  float squared_distance = kInfinity;
  int point = 0;
};

// A neighbour is a double whose upper half is its distance and whose lower half is its number. Such doubles
// sort as the distances do, so a list stays sorted by minima and maxima alone, with no branch to mispredict.
class NearestOfFour {
 public:
  // Only points nearer than `bound` are sure to be kept.
  explicit NearestOfFour(std::size_t neighbours, Float4 bound = Float4{} + kInfinity)
      : worst_(bound), size_(neighbours) {
    const Keys nobody = keys_of(bound, 0);
    for (std::size_t rank = 0; rank < size_; ++rank) ranks_[rank] = nobody;
  }

  bool wants(Float4 distances) const { return any(distances < worst_); }

  // Offers the points from `first` to before `end`. No distance may be negative.
  template <class DistancesTo>
  void offer(int first, int end, const DistancesTo& distances_to) {
    constexpr int kRun = 32;
    std::array<Float4, kRun> distances;
    std::array<int, kRun> points;
    for (; first < end; first += kRun) {
      std::size_t picked = 0;
      for (int point = first; point < std::min(end, first + kRun); ++point) {
        const Float4 found = distances_to(point);
        distances[picked] = found;
        points[picked] = point;
        picked += static_cast<std::size_t>(wants(found));
      }
      for (std::size_t k = 0; k < picked; ++k) insert(keys_of(distances[k], points[k]));
      const auto low = reinterpret_cast<Float4>(ranks_[size_ - 1][0]);
      const auto high = reinterpret_cast<Float4>(ranks_[size_ - 1][1]);
      worst_ = Float4{low[1], low[3], high[1], high[3]};
    }
  }

  Neighbour at(std::size_t lane, std::size_t rank) const {
    const Double2& pair = ranks_[rank][lane / 2];
    return {reinterpret_cast<Float4>(pair)[lane % 2 * 2 + 1], reinterpret_cast<Int4>(pair)[lane % 2 * 2]};
  }

 private:
  using Keys = std::array<Double2, 2>;

  static Keys keys_of(Float4 distances, int point) {
    const auto bits = reinterpret_cast<Int4>(distances);
    return {reinterpret_cast<Double2>(Int4{point, bits[0], point, bits[1]}),
            reinterpret_cast<Double2>(Int4{point, bits[2], point, bits[3]})};
  }

  void insert(Keys carried) {
    for (Keys& kept : std::span(ranks_).first(size_)) {
      for (std::size_t half = 0; half < kept.size(); ++half) {
        const Double2 old = kept[half];
        kept[half] = smaller(old, carried[half]);
        carried[half] = larger(old, carried[half]);
      }
    }
  }

  Float4 worst_;
  std::size_t size_;
  std::array<Keys, kMaxNeighbours + 1> ranks_;  // a point may find itself
};

}  // namespace arcut
