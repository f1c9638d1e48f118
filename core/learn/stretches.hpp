// Divides a range among jobs by its size alone, so that sums over the jobs round alike on any threads.
#pragma once

#include <algorithm>
#include <cstdint>

#include "arcut/parallel.hpp"

namespace arcut {

class Stretches {
 public:
  // Of the items 0 ... count − 1, as many as keep `least` items each.
  Stretches(std::size_t count, std::uint64_t least)
      : count_(count),
        jobs_(std::clamp<std::uint64_t>(count / std::max<std::uint64_t>(least, 1), 1, kMostJobs)) {}

  std::size_t size() const { return jobs_; }

  // Calls visit(job, first item, end).
  template <class Visit>
  void run(const ParallelFor& parallel, const Visit& visit) const {
    parallel(jobs_, [&](std::size_t job) { visit(job, start(job), start(job + 1)); });
  }

 private:
  static constexpr std::size_t kMostJobs = 64;

  std::size_t start(std::uint64_t job) const { return static_cast<std::size_t>(job * count_ / jobs_); }

  std::size_t count_;
  std::size_t jobs_;
};

}  // namespace arcut
