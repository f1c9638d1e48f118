// Dual ascent on some blocks of labels that edges or a shared target join to each other, and to no other
// block.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "learn/dual_ascent/active_set.hpp"
#include "learn/dual_ascent/class_step.hpp"
#include "learn/dual_ascent/edge_step.hpp"

namespace arcut {

class ComponentAscent {
 public:
  // `blocks` is in rising order. Of the `classes`, the component takes those whose labels lie in its blocks.
  ComponentAscent(DualState& state, std::vector<std::size_t> blocks, std::span<ClassStep> classes,
                  std::uint64_t seed)
      : state_(state),
        simd_(kernels()),
        gain_(in_lanes({state.loss, state.costs})),
        blocks_(std::move(blocks)),
        active_(state.rows.size(), seed),
        unary_(blocks_.size()),
        changes_(blocks_.size()),
        pending_(blocks_.size()),
        linked_(state, blocks_),
        edge_curvatures_(linked_.empty() ? 0 : state.rows.size()) {
    for (ClassStep& labels : classes) {
      const auto found = std::find(blocks_.begin(), blocks_.end(), labels.range().first_block());
      if (found != blocks_.end())
        classes_.push_back({&labels, static_cast<std::size_t>(found - blocks_.begin())});
    }
  }

  void activate_all() {
    active_.activate_all();
    margin_ = 1e30F;
  }

  // Steps through the active examples, again and again, for the work of `passes` full passes.
  void ascend(double passes) {
    constexpr int kMostSweeps = 40;
    double budget = passes * static_cast<double>(state_.rows.size());
    for (int sweep = 0; sweep < kMostSweeps && budget > 0; ++sweep) {
      violation_ = 0;
      moves_ = 0;
      active_.start_sweep();
      for (auto window = active_.next_window(); !window.empty(); window = active_.next_window()) {
        budget -= static_cast<double>(window.size());
        for (; !window.empty(); window = window.subspan(1)) {
          prefetch(window);
          active_.set(window.front(), step(window.front()));
        }
      }
      if (moves_ == 0) break;
      margin_ = kMargin * static_cast<float>(violation_ / moves_);
    }
    for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
      LabelBlock& block = state_.blocks[blocks_[slot]];
      if (std::exchange(pending_[slot], 0) != 0)
        simd_.add_outer(last_row_, changes_[slot], block.used, block.weights.data());
    }
  }

  // The weights' penalty, times the number of examples.
  double penalty() const {
    std::array<double, kLanes> squares{};
    for (const std::size_t index : blocks_) {
      const LabelBlock& block = state_.blocks[index];
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        squares[lane] += std::pow(block.intercept[lane] - block.prior[lane], 2) / state_.intercept_square;
      }
      for (const Lanes& weights : block.weights) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) squares[lane] += weights[lane] * weights[lane];
      }
    }
    return std::accumulate(squares.begin(), squares.end(), 0.0) / (2 * state_.node_c);
  }

  // Plays the games of some examples, and activates those that are not clearly settled. Threads may measure
  // different runs of examples at once.
  void measure(std::size_t first, std::size_t end, LossSums& sums) {
    constexpr std::size_t kTile = ActiveSet::kRun;
    std::vector<Lanes> products(blocks_.size() * kTile);
    std::vector<Lanes> unary(blocks_.size());
    std::vector<double> room;
    EdgeStep linked(state_, blocks_);
    for (; first < end; first += kTile) {
      const auto rows = std::span(state_.rows).subspan(first, std::min(kTile, end - first));
      for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
        dot_rows(state_.features, rows, state_.blocks[blocks_[slot]].weights.data(), &products[slot * kTile]);
      }
      std::vector<LaneSums> tile(blocks_.size());
      for (std::size_t example = first; example < first + rows.size(); ++example) {
        for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
          const Lanes& product = products[slot * kTile + example - first];
          const Lanes intercept = state_.blocks[blocks_[slot]].intercept;
          std::transform(product.begin(), product.end(), intercept.begin(), unary[slot].begin(),
                         std::plus<>());
        }
        bool active = false;
        for (const auto [labels, slot] : classes_)
          active |= labels->measure(example, std::span(unary).subspan(slot), room, sums) <= margin_;
        if (!linked.empty()) {
          linked.gather(example, unary);
          active |= linked.take_loss(unary, sums.loss);
        }
        for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
          const LabelBlock& block = state_.blocks[blocks_[slot]];
          active |= simd_.measure(gain_, block.roles[example], unary[slot], block.q[example], tile[slot]) <=
                    margin_;
        }
        active_.set(example, active);
      }
      for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
        const Lanes& prior = state_.blocks[blocks_[slot]].prior;
        sums.loss += total(tile[slot].loss);
        sums.gain += std::inner_product(prior.begin(), prior.end(), tile[slot].residual.begin(),
                                        total(tile[slot].gain));
      }
    }
  }

 private:
  static double total(const Lanes& lanes) { return std::accumulate(lanes.begin(), lanes.end(), 0.0); }

  static LaneGain in_lanes(const Gain& gain) {
    return {static_cast<float>(gain.slope[0]), static_cast<float>(gain.slope[1]),
            static_cast<float>(gain.rise), static_cast<float>(gain.fall), static_cast<float>(gain.peak)};
  }

  // An example is shrunk when its slack is this many times the mean violation of the last pass.
  static constexpr float kMargin = 1.5F;

  // Any step short of twice the safe length still raises the dual, and a longer one saves passes.
  static constexpr float kOvershoot = 1.4F;
  static constexpr float kMostOvershoot = 1.8F;
  static constexpr float kCaution = 1.5F;  // edges are allowed this many times the curvature last met

  struct OwnClasses {
    ClassStep* labels;
    std::size_t slot;  // the place of the target's first block in `blocks_`
  };

  // Returns whether the example stays active.
  bool step(std::uint32_t example) {
    const FeatureRow x = state_.features.row(state_.rows[example]);
    for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
      LabelBlock& block = state_.blocks[blocks_[slot]];
      if (pending_[slot] != 0) {
        simd_.add_then_dot(last_row_, changes_[slot], x, block.weights.data(), block.intercept, block.used,
                           unary_[slot]);
      } else {
        simd_.dot(x, block.weights.data(), block.intercept, block.used, unary_[slot]);
      }
    }
    last_row_ = x;
    const auto c = static_cast<float>(state_.node_c);
    const float curvature = (state_.squared_lengths[example] + state_.intercept_square) * c;
    const float edge_curvature = linked_.empty() ? 0 : apply_edges(example, curvature);
    const LaneScales scales{curvature / kOvershoot, edge_curvature / kOvershoot, c,
                            c * state_.intercept_square};

    bool moved = false;
    float slack = 1e30F;
    for (std::size_t slot = 0; slot < blocks_.size(); ++slot) {
      LabelBlock& block = state_.blocks[blocks_[slot]];
      const LaneStep taken = simd_.step(gain_, scales, block.roles[example], linked_.lanes(slot),
                                        unary_[slot], block.q[example], block.intercept, changes_[slot]);
      slack = std::min(slack, taken.slack);
      pending_[slot] = static_cast<std::uint8_t>(taken.moved);
      moved |= taken.moved;
    }
    for (const auto [labels, slot] : classes_) {
      const LaneStep taken =
          labels->step(example, scales, std::span(unary_).subspan(slot), std::span(changes_).subspan(slot));
      slack = std::min(slack, taken.slack);
      if (!taken.moved) continue;
      std::fill_n(&pending_[slot], labels->range().last_block() - labels->range().first_block() + 1, 1);
      moved = true;
    }
    if (!moved) return slack <= margin_;
    violation_ -= slack;
    ++moves_;
    if (!linked_.empty()) linked_.shift_edges(example);
    return true;
  }

  // Folds the edges into the unary terms, and returns the curvature allowed for them. The worst case grows
  // with the busiest label's edges and can make every step tiny. Unless it is slight, the step expects what
  // the example met last time, and is tried again if that proves too little.
  float apply_edges(std::size_t example, float node_curvature) {
    linked_.gather(example, unary_);
    const auto most = static_cast<float>(linked_.most_edge_curvature());
    const bool slight = most < node_curvature / 2;
    float& met = edge_curvatures_[example];
    float allowed = 0;
    do {
      allowed = slight ? most : std::min(most, kCaution * met);
      linked_.try_step(node_curvature / kOvershoot + allowed / kOvershoot);
      if (!slight) met = static_cast<float>(linked_.edge_curvature());
    } while (allowed < most &&
             kOvershoot * (node_curvature + met) > kMostOvershoot * (node_curvature + allowed));
    linked_.fold_edges(unary_);
    return allowed;
  }

  // Examples come in a random order. Their addresses are fetched well ahead, then their data. That
  // halves the time on a large table. GCC would drop a call that only prefetches, so it must be inlined.
  [[gnu::always_inline]] void prefetch(std::span<const std::uint32_t> coming) const {
    constexpr std::size_t kAhead = 5;
    constexpr std::size_t kMostValues = 12 * kLanes;  // the processor follows a longer row by itself
    if (coming.size() <= 3 * kAhead) return;
    __builtin_prefetch(&state_.rows[coming[3 * kAhead]]);
    __builtin_prefetch(&state_.squared_lengths[coming[3 * kAhead]]);
    if (state_.features.sparse())
      __builtin_prefetch(&state_.features.row_starts[state_.rows[coming[2 * kAhead]]]);
    const std::uint32_t example = coming[kAhead];
    const FeatureRow x = state_.features.row(state_.rows[example]);
    const std::size_t size = std::min(x.size, kMostValues);
    // Rows are not aligned, so the last value may lie in one more cache line.
    for (std::size_t k = 0; k + 1 < size + kLanes; k += kLanes) {
      __builtin_prefetch(x.values + std::min(k, size));
      if (x.indices != nullptr) __builtin_prefetch(x.indices + std::min(k, size));
    }
    for (const std::size_t block : blocks_) {
      __builtin_prefetch(&state_.blocks[block].q[example]);
      __builtin_prefetch(&state_.blocks[block].roles[example]);
    }
  }

  DualState& state_;
  const Kernels& simd_;
  LaneGain gain_;
  std::vector<std::size_t> blocks_;
  ActiveSet active_;
  float margin_ = 1e30F;  // an example with more slack than this may be shrunk
  double violation_ = 0;
  double moves_ = 0;
  std::vector<Lanes> unary_;
  // A step's change to the weights waits for the next step, which has to read them anyway.
  std::vector<Lanes> changes_;
  std::vector<std::uint8_t> pending_;
  std::vector<OwnClasses> classes_;
  FeatureRow last_row_;
  EdgeStep linked_;
  std::vector<float> edge_curvatures_;  // met by each example's last step
};

}  // namespace arcut
