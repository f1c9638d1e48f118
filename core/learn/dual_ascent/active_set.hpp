// Shrinking (Joachims, 1999): the examples that dual ascent still visits, and the order of its visits.
//
// A full shuffle of a large set would miss the processor's caches at every step. So runs of neighbours are
// shuffled, and then the examples within each window of runs, which is wide enough to mix sorted rows.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "arcut/random.hpp"

namespace arcut {

class ActiveSet {
 public:
  static constexpr std::size_t kRun = 64;
  static constexpr std::size_t kWindow = 4096;

  ActiveSet(std::size_t examples, std::uint64_t seed) : examples_(examples), random_(seed) { activate_all(); }

  void activate_all() {
    runs_.assign(examples_ / kRun, ~std::uint64_t{0});
    if (examples_ % kRun > 0) runs_.push_back((std::uint64_t{1} << (examples_ % kRun)) - 1);
  }

  // Threads may set examples of different runs at once.
  void set(std::size_t example, bool active) {
    const std::size_t bit = example % kRun;
    std::uint64_t& run = runs_[example / kRun];
    run = (run & ~(std::uint64_t{1} << bit)) | (static_cast<std::uint64_t>(active) << bit);
  }

  // A sweep gives each active example once, a window at a time, and ends with an empty one.
  void start_sweep() { waiting_runs_ = random_.permutation(runs_.size()); }

  std::span<const std::uint32_t> next_window() {
    window_.clear();
    for (; window_.size() < kWindow && !waiting_runs_.empty(); waiting_runs_.pop_back()) {
      const std::size_t run = waiting_runs_.back();
      for (std::uint64_t bits = runs_[run]; bits != 0; bits &= bits - 1)
        window_.push_back(static_cast<std::uint32_t>(run * kRun + std::countr_zero(bits)));
    }
    random_.shuffle(window_);
    return window_;
  }

 private:
  std::size_t examples_;
  std::vector<std::uint64_t> runs_;  // a bit an example
  std::vector<std::size_t> waiting_runs_;
  std::vector<std::uint32_t> window_;
  Random random_;
};

}  // namespace arcut
