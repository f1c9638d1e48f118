// Shrinking (Joachims, 1999): the examples that dual ascent still visits, and the order of its visits.
//
// A full shuffle of a large set would miss the processor's caches at every step. So runs of neighbours are
// shuffled, and then the examples within each window of runs, which is wide enough to mix sorted rows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arcut/random.hpp"

namespace arcut {

class ActiveSet {
 public:
  static constexpr std::size_t kRun = 64;
  static constexpr std::size_t kWindow = 4096;

  ActiveSet(std::size_t examples, std::uint64_t seed);

  void activate_all();

  // Threads may set examples of different runs at once.
  void set(std::size_t example, bool active) {
    const std::size_t bit = example % kRun;
    std::uint64_t& run = runs_[example / kRun];
    run = (run & ~(std::uint64_t{1} << bit)) | (static_cast<std::uint64_t>(active) << bit);
  }

  // A sweep gives each active example once, a window at a time, and ends with an empty one.
  void start_sweep();
  std::span<const std::uint32_t> next_window();

 private:
  std::size_t examples_;
  std::vector<std::uint64_t> runs_;  // a bit an example
  std::vector<std::size_t> waiting_runs_;
  std::vector<std::uint32_t> window_;
  Random random_;
};

}  // namespace arcut
