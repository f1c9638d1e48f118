#include "learn/dual_ascent/class_step.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "game/distributions.hpp"
#include "learn/class_loss.hpp"

namespace arcut {
namespace {

constexpr double kRounding = 1e-6;

}  // namespace

ClassStep::ClassStep(DualState& state, LabelRange range)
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

std::size_t ClassStep::free_examples() const {
  return truth_.size() - static_cast<std::size_t>(std::count(truth_.begin(), truth_.end(), kNoClass));
}

void ClassStep::gather(std::span<const Lanes> unary, std::vector<double>& values) const {
  values.resize(range_.size);
  for (std::size_t k = 0; k < range_.size; ++k) {
    const std::size_t place = range_.first % kLanes + k;
    values[k] = unary[place / kLanes][place % kLanes];
  }
}

// A class more than 1 below the highest is no part of the adversary's best q. Unless q has it now, the step
// leaves it out. Returns the slack of those left out.
double ClassStep::choose_classes(std::size_t example) {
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

LaneStep ClassStep::step(std::size_t example, const LaneScales& scales, std::span<const Lanes> unary,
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

double ClassStep::measure(std::size_t example, std::span<const Lanes> unary, std::vector<double>& room,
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

}  // namespace arcut
