#include "learn/dual_ascent/noise_correction.hpp"

#include <array>
#include <numeric>

namespace arcut {
namespace {

using ByRole = std::array<double, kAbsent>;

// What stands in for a label. A known node is not corrected: the game was given it as recorded.
ByRole corrected_cells(const LabelNoise& noise) {
  return {noise.corrected(0), noise.corrected(1), 0, 1};
}

double dot(const Lanes& a, const Lanes& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double added_disagreements(const DualState& state, std::span<const LabelNoise> noise, LabelPair pair) {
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

}  // namespace

NoiseCorrection::NoiseCorrection(const DualState& state, std::span<const LabelNoise> noise,
                                 const ParallelFor& parallel) {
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

void NoiseCorrection::start(DualState& state) const {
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

double NoiseCorrection::loss(const DualState& state) const {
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

double NoiseCorrection::gain(const DualState& state) const {
  double sum = 0;
  for (std::size_t index = 0; index < blocks_.size(); ++index)
    sum -= dot(state.blocks[index].prior, blocks_[index].constant);
  return sum;
}

void NoiseCorrection::correct(std::vector<double>& disagreements) const {
  for (std::size_t edge = 0; edge < by_pair_.size(); ++edge) disagreements[edge] += by_pair_[edge];
}

}  // namespace arcut
