#include "learn/dual_ascent/active_set.hpp"

#include <bit>

namespace arcut {

ActiveSet::ActiveSet(std::size_t examples, std::uint64_t seed) : examples_(examples), random_(seed) {
  activate_all();
}

void ActiveSet::activate_all() {
  runs_.assign(examples_ / kRun, ~std::uint64_t{0});
  if (examples_ % kRun > 0) runs_.push_back((std::uint64_t{1} << (examples_ % kRun)) - 1);
}

void ActiveSet::start_sweep() {
  waiting_runs_ = random_.permutation(runs_.size());
}

std::span<const std::uint32_t> ActiveSet::next_window() {
  window_.clear();
  for (; window_.size() < kWindow && !waiting_runs_.empty(); waiting_runs_.pop_back()) {
    const std::size_t run = waiting_runs_.back();
    for (std::uint64_t bits = runs_[run]; bits != 0; bits &= bits - 1)
      window_.push_back(static_cast<std::uint32_t>(run * kRun + std::countr_zero(bits)));
  }
  random_.shuffle(window_);
  return window_;
}

}  // namespace arcut
