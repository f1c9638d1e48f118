// The step of dual ascent for the labels that are the classes of one target. They play one game of many
// classes, so the steps on single labels must leave them alone, and no edge may touch them.
#pragma once

#include <span>
#include <vector>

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
  ClassStep(DualState& state, LabelRange range);

  const LabelRange& range() const { return range_; }
  std::size_t free_examples() const;

  // Moves one example's q and the intercepts, and sets the `change` for add_outer in the range's lanes.
  LaneStep step(std::size_t example, const LaneScales& scales, std::span<const Lanes> unary,
                std::span<Lanes> change);

  // Returns the slack, which is 0 unless q is the adversary's best. `room` is scratch space.
  double measure(std::size_t example, std::span<const Lanes> unary, std::vector<double>& room,
                 LossSums& sums) const;

 private:
  static constexpr std::size_t kNoClass = ~std::size_t{0};

  void gather(std::span<const Lanes> unary, std::vector<double>& values) const;
  double choose_classes(std::size_t example);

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
