#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// SplitMix64. The distributions of <random> differ between standard libraries, and a seed must mean the
// same natively and in the browser.
class Random {
 public:
  // Equal seeds give equal sequences.
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // 64 random bits.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31U);
  }

  // A whole number in [0, bound), for a bound below 2^32.
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(((next() >> 32U) * bound) >> 32U); }
  // A number in [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  // A number in [low, high).
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  // True with this probability.
  bool chance(double probability) { return uniform() < probability; }

  // A draw from the standard normal distribution.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  // Puts the items in a random order.
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  // The numbers from 0 to count − 1, in a random order.
  std::vector<std::size_t> permutation(std::size_t count) {
    std::vector<std::size_t> order = indices_below(count);
    shuffle(order);
    return order;
  }

 private:
  std::uint64_t state_;
};

}  // namespace arcut
