// The proximal step on 1 − max q over the simplex, for a block of nodes at once: a mass is taken off each
// node's highest values, and what is left is projected onto the simplex. Both thresholds follow from the
// values in order (Held, Wolfe and Crowder, 1974). A sorting network has no branch, so the nodes fill the
// lanes of vectors.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace arcut {

class ProximalBlock {
 public:
  static constexpr std::size_t kNodes = 8;
  using Lanes = std::array<double, kNodes>;

  std::vector<Lanes> values;  // by class; step() turns them into distributions
  Lanes masses{};

  explicit ProximalBlock(std::size_t classes = 0) : values(classes), sorted_(classes) {
    // Batcher's odd-even merge sort.
    for (std::size_t run = 1; run < classes; run *= 2) {
      for (std::size_t gap = run; gap > 0; gap /= 2) {
        for (std::size_t first = gap % run; first + gap < classes; first += 2 * gap) {
          for (std::size_t low = first; low < std::min(first + gap, classes - gap); ++low) {
            if (low / (2 * run) == (low + gap) / (2 * run)) comparators_.emplace_back(low, low + gap);
          }
        }
      }
    }
  }

  // Values count from the largest, so that the sum is 1 however large they are.
  void step() {
    sort();
    lower_to(sorted_.front());
    lower_to(threshold(masses));
    Lanes ones;
    ones.fill(1);
    const Lanes level = threshold(ones);
    for (Lanes& row : values) {
      for (std::size_t node = 0; node < kNodes; ++node) row[node] = std::max(row[node] - level[node], 0.0);
    }
  }

 private:
  void sort() {
    std::copy(values.begin(), values.end(), sorted_.begin());
    for (const auto& [high, low] : comparators_) {
      const Lanes first = sorted_[high];
      const Lanes second = sorted_[low];
      for (std::size_t node = 0; node < kNodes; ++node)
        sorted_[high][node] = std::max(first[node], second[node]);
      for (std::size_t node = 0; node < kNodes; ++node)
        sorted_[low][node] = std::min(first[node], second[node]);
    }
  }

  // The level above which the values sum to the mass.
  Lanes threshold(const Lanes& mass) const {
    Lanes sum;
    for (std::size_t node = 0; node < kNodes; ++node) sum[node] = sorted_[0][node] - mass[node];
    Lanes level = sum;
    for (std::size_t rank = 1; rank < sorted_.size(); ++rank) {
      const double share = 1 / static_cast<double>(rank + 1);
#pragma omp simd
      for (std::size_t node = 0; node < kNodes; ++node) {
        sum[node] += sorted_[rank][node];
        level[node] = std::max(level[node], share * sum[node]);
      }
    }
    return level;
  }

  // Caps the values, and counts them from the cap.
  void lower_to(const Lanes cap) {
    for (std::vector<Lanes>* rows : {&values, &sorted_}) {
      for (Lanes& row : *rows) {
#pragma omp simd
        for (std::size_t node = 0; node < kNodes; ++node) row[node] = std::min(row[node] - cap[node], 0.0);
      }
    }
  }

  std::vector<Lanes> sorted_;  // the largest first
  std::vector<std::pair<std::size_t, std::size_t>> comparators_;
};

}  // namespace arcut
