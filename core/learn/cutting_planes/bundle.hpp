// The cutting-plane lower bound:  min_θ regulariser(θ) + max_k (slope_k · θ + offset_k),  with θ_d ≥ floor_d.
// It is solved in the dual, over mixtures of the planes, so any iterate gives a true bound.
#pragma once

#include <cstddef>
#include <vector>

#include "arcut/learn/cutting_planes.hpp"

namespace arcut {

class Bundle {
 public:
  // Starts with the plane 0, since no loss is negative.
  explicit Bundle(std::size_t dimensions);

  void add(const std::vector<double>& slope, double offset);

  // Returns the bound, within about `tolerance` of the minimum, and sets the minimiser.
  double minimise(const Regulariser& regulariser, double tolerance, std::vector<double>& weights);

 private:
  std::size_t dimensions_;
  std::vector<double> slopes_;  // plane after plane
  std::vector<double> offsets_;
  std::vector<double> mixture_;
};

}  // namespace arcut
