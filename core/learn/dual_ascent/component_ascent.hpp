// Dual ascent on some blocks of labels that edges or a shared target join to each other, and to no other
// block.
#pragma once

#include <cstdint>
#include <vector>

#include "learn/dual_ascent/active_set.hpp"
#include "learn/dual_ascent/class_step.hpp"
#include "learn/dual_ascent/edge_step.hpp"

namespace arcut {

class ComponentAscent {
 public:
  // `blocks` is in rising order. Of the `classes`, the component takes those whose labels lie in its blocks.
  ComponentAscent(DualState& state, std::vector<std::size_t> blocks, std::span<ClassStep> classes,
                  std::uint64_t seed);

  void activate_all();

  // Steps through the active examples, again and again, for the work of `passes` full passes.
  void ascend(double passes);

  // The weights' penalty, times the number of examples.
  double penalty() const;

  // Plays the games of some examples, and activates those that are not clearly settled. Threads may measure
  // different runs of examples at once.
  void measure(std::size_t first, std::size_t end, LossSums& sums);

 private:
  struct OwnClasses {
    ClassStep* labels;
    std::size_t slot;  // the place of the target's first block in `blocks_`
  };

  bool step(std::uint32_t example);
  float apply_edges(std::size_t example, float node_curvature);
  void prefetch(std::span<const std::uint32_t> coming) const;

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
