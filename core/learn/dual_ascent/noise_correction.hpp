// What wrong labels change in the dual of weights per label. With ỹ for y, the loss gains a term that is
// linear in the weights, so the steps of the ascent stay as they are: only its start and its sums move.
#pragma once

#include <span>
#include <vector>

#include "arcut/learn/label_noise.hpp"
#include "arcut/parallel.hpp"
#include "learn/dual_ascent/dual_state.hpp"

namespace arcut {

class NoiseCorrection {
 public:
  NoiseCorrection() = default;

  // `noise` has each label's rates, or is empty for no correction.
  NoiseCorrection(const DualState& state, std::span<const LabelNoise> noise, const ParallelFor& parallel);

  // Moves the weights from 0 to where q = y puts them.
  void start(DualState& state) const;

  // What the correction adds to the examples' summed loss at the state's weights, and to their summed gain.
  double loss(const DualState& state) const;
  double gain(const DualState& state) const;

  // Adds what the correction changes in each pair's count of disagreements.
  void correct(std::vector<double>& disagreements) const;

 private:
  struct Block {
    std::vector<Lanes> by_feature;  // Σ x (ỹ − y)ᵀ
    Lanes constant{};               // Σ (ỹ − y)
  };

  std::vector<Block> blocks_;
  std::vector<double> by_pair_;
};

}  // namespace arcut
