// The step of dual ascent for the labels that are the classes of one target. They play one game of many
// classes, so the steps on single labels must leave them alone, and no edge may touch them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "game/distributions.hpp"
#include "learn/class_loss.hpp"
#include "learn/dual_ascent/dual_state.hpp"

namespace arcut {

struct LabelRange {
  std::size_t first;
  std::size_t size;

  std::size_t first_block() const { return first / kLanes; }
  std::size_t last_block() const { return (first + size - 1) / kLanes; }
};

// The two sides of the duality gap, summed over the examples.
struct LossSums {
  double loss = 0;
  double gain = 0;
};

// Spans of lanes here start at the range's first block.
class ClassStep {
 public:
  // Marks the range's labels as known in the state, so that the steps on single labels skip them.
  ClassStep(DualState& state, LabelRange range)
      : state_(state), range_(range), truth_(state.rows.size(), kNoClass), q_(state.rows.size(), range.size) {
    for (std::size_t example = 0; example < truth_.size(); ++example) {
      for (std::size_t k = 0; k < range.size; ++k) {
        const std::size_t label = range.first + k;
        LaneRoles& roles = state.blocks[label / kLanes].roles[example];
        if (roles[label % kLanes] == kFree1) truth_[example] = k;
        roles.known |= kLaneBits[label % kLanes];
      }
      if (truth_[example] != kNoClass) q_(example, truth_[example]) = 1;
    }
  }

  const LabelRange& range() const { return range_; }
  std::size_t free_examples() const {
    return truth_.size() - static_cast<std::size_t>(std::count(truth_.begin(), truth_.end(), kNoClass));
  }

  // Moves one example's q and the intercepts, and sets the `change` for add_outer in the range's lanes.
  LaneStep step(std::size_t example, const LaneScales& scales, std::span<const Lanes> unary,
                std::span<Lanes> change) {
    if (truth_[example] == kNoClass) return {false, HUGE_VALF};
    gather(unary, all_unary_);
    const double slack = choose_classes(example);
    const std::span<double> q = q_.row(example);
    unary_.clear();
    old_.clear();
    for (const std::size_t k : in_play_) {
      unary_.push_back(all_unary_[k]);
      old_.push_back(q[k]);
    }
    next_.resize(old_.size());
    const ClassGame game{state_.loss, unary_, 0};
    game.step(old_, scales.curvature, next_);
    double longest = 0;
    for (std::size_t i = 0; i < old_.size(); ++i) longest = std::max(longest, std::abs(next_[i] - old_[i]));
    if (longest < kRounding * std::min(1.0F, 1 / scales.curvature))
      return {false, static_cast<float>(std::min(slack, game.slack()))};

    for (std::size_t i = 0; i < old_.size(); ++i) {
      const std::size_t place = range_.first % kLanes + in_play_[i];
      const auto fall = static_cast<float>(old_[i] - next_[i]);
      change[place / kLanes][place % kLanes] = fall * scales.weight_rate;
      state_.blocks[range_.first_block() + place / kLanes].intercept[place % kLanes] +=
          fall * scales.intercept_rate;
      q[in_play_[i]] = next_[i];
    }
    return {true, static_cast<float>(-longest * scales.curvature)};
  }

  // Returns the slack, which is 0 unless q is the adversary's best. `room` is scratch space.
  double measure(std::size_t example, std::span<const Lanes> unary, std::vector<double>& room,
                 LossSums& sums) const {
    const std::size_t truth = truth_[example];
    if (truth == kNoClass) return HUGE_VAL;
    gather(unary, room);
    const ClassGame game{state_.loss, room, truth};
    const std::span<const double> q = q_.row(example);
    const double value = game.value();
    const double gain = game.gain(q);
    sums.loss += value - room[truth];
    sums.gain += gain;
    for (std::size_t k = 0; k < q.size(); ++k) {
      const std::size_t label = range_.first + k;
      sums.gain += state_.blocks[label / kLanes].prior[label % kLanes] * (q[k] - (k == truth ? 1 : 0));
    }
    const double earned = std::inner_product(q.begin(), q.end(), room.begin(), gain);
    return value - earned < kRounding ? game.slack() : 0;
  }

 private:
  static constexpr double kRounding = 1e-6;
  static constexpr std::size_t kNoClass = ~std::size_t{0};

  void gather(std::span<const Lanes> unary, std::vector<double>& values) const {
    values.resize(range_.size);
    for (std::size_t k = 0; k < range_.size; ++k) {
      const std::size_t place = range_.first % kLanes + k;
      values[k] = unary[place / kLanes][place % kLanes];
    }
  }

  // A class more than 1 below the highest is no part of the adversary's best q. Unless q has it now, the step
  // leaves it out. Returns the slack of those left out.
  double choose_classes(std::size_t example) {
    const std::span<const double> q = q_.row(example);
    const double floor = largest(all_unary_) - 1;
    double slack = HUGE_VAL;
    in_play_.assign(1, truth_[example]);
    for (std::size_t k = 0; k < q.size(); ++k) {
      if (k == truth_[example]) continue;
      if (q[k] > 0 || all_unary_[k] >= floor) {
        in_play_.push_back(k);
      } else {
        slack = std::min(slack, floor - all_unary_[k]);
      }
    }
    return slack;
  }

  DualState& state_;
  LabelRange range_;
  std::vector<std::size_t> truth_;  // by example
  Matrix<double> q_;

  // Scratch space for the current step.
  std::vector<double> all_unary_;
  std::vector<std::size_t> in_play_;  // the true class first; the rest is by place among these
  std::vector<double> unary_;
  std::vector<double> old_;
  std::vector<double> next_;
};

}  // namespace arcut
