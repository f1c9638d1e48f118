// What wrong labels change in the dual of weights per label. With ỹ for y, the loss gains a term that is
// linear in the weights, so the steps of the ascent stay as they are: only its start and its sums move.
#pragma once

#include <array>
#include <numeric>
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
  NoiseCorrection(const DualState& state, std::span<const LabelNoise> noise, const ParallelFor& parallel) {
    if (noise.empty()) return;
    blocks_.resize(state.blocks.size());
    parallel(blocks_.size(), [&](std::size_t index) {
      const LabelBlock& labels = state.blocks[index];
      Block& block = blocks_[index];
      block.by_feature.resize(state.features.columns);
      for (std::size_t example = 0; example < state.rows.size(); ++example) {
        Lanes change{};
        for (std::size_t lane = 0; lane < labels.used; ++lane) {
          const LabelRole cell = labels.roles[example][lane];
          if (cell > kFree1) continue;
          const double recorded = cell == kFree1 ? 1 : 0;
          change[lane] = static_cast<float>(noise[index * kLanes + lane].corrected(recorded) - recorded);
          block.constant[lane] += change[lane];
        }
        kernels().add_outer(state.features.row(state.rows[example]), change, labels.used,
                            block.by_feature.data());
      }
    });
    const std::vector<LabelPair>& pairs = state.edges.pairs();
    by_pair_.resize(pairs.size());
    parallel(pairs.size(),
             [&](std::size_t edge) { by_pair_[edge] = added_disagreements(state, noise, pairs[edge]); });
  }

  // Moves the weights from 0 to where q = y puts them.
  void start(DualState& state) const {
    const auto c = static_cast<float>(state.node_c);
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      const Block& block = blocks_[index];
      LabelBlock& labels = state.blocks[index];
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        labels.intercept[lane] += c * state.intercept_square * block.constant[lane];
      for (std::size_t k = 0; k < block.by_feature.size(); ++k) {
        for (std::size_t lane = 0; lane < kLanes; ++lane)
          labels.weights[k][lane] = c * block.by_feature[k][lane];
      }
    }
  }

  // What the correction adds to the examples' summed loss at the state's weights, and to their summed gain.
  double loss(const DualState& state) const {
    double sum = 0;
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      const Block& block = blocks_[index];
      const LabelBlock& labels = state.blocks[index];
      sum -= dot(labels.intercept, block.constant);
      for (std::size_t k = 0; k < block.by_feature.size(); ++k)
        sum -= dot(labels.weights[k], block.by_feature[k]);
    }
    for (std::size_t edge = 0; edge < by_pair_.size(); ++edge)
      sum += state.edges.weight(static_cast<int>(edge)) * by_pair_[edge];
    return sum;
  }

  double gain(const DualState& state) const {
    double sum = 0;
    for (std::size_t index = 0; index < blocks_.size(); ++index)
      sum -= dot(state.blocks[index].prior, blocks_[index].constant);
    return sum;
  }

  // Adds what the correction changes in each pair's count of disagreements.
  void correct(std::vector<double>& disagreements) const {
    for (std::size_t edge = 0; edge < by_pair_.size(); ++edge) disagreements[edge] += by_pair_[edge];
  }

 private:
  using ByRole = std::array<double, kAbsent>;

  // What stands in for a label. A known node is not corrected: the game was given it as recorded.
  static ByRole corrected_cells(const LabelNoise& noise) {
    return {noise.corrected(0), noise.corrected(1), 0, 1};
  }

  static double dot(const Lanes& a, const Lanes& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  static double added_disagreements(const DualState& state, std::span<const LabelNoise> noise,
                                    LabelPair pair) {
    const auto [a, b] = pair;
    const std::vector<LaneRoles>& cells_a = state.blocks[a / kLanes].roles;
    const std::vector<LaneRoles>& cells_b = state.blocks[b / kLanes].roles;
    std::array<std::array<std::uint32_t, kAbsent + 1>, kAbsent + 1> counts{};
    for (std::size_t example = 0; example < cells_a.size(); ++example)
      ++counts[cells_a[example][a % kLanes]][cells_b[example][b % kLanes]];

    const ByRole for_a = corrected_cells(noise[a]);
    const ByRole for_b = corrected_cells(noise[b]);
    double sum = 0;
    for (unsigned i = 0; i < kAbsent; ++i) {
      for (unsigned j = 0; j < kAbsent; ++j)
        sum += counts[i][j] * (disagreement(for_a[i], for_b[j]) - disagreement(i & 1U, j & 1U));
    }
    return sum;
  }

  struct Block {
    std::vector<Lanes> by_feature;  // Σ x (ỹ − y)ᵀ
    Lanes constant{};               // Σ (ỹ − y)
  };

  std::vector<Block> blocks_;
  std::vector<double> by_pair_;
};

}  // namespace arcut
