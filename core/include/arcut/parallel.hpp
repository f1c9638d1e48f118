#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace arcut {

// Calls job(0) ... job(count - 1) in any order, on any threads, and returns when all are done, rethrowing
// what a job threw. A job may call it again. Results never depend on how the jobs were spread.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

inline void serial_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = 0; i < count; ++i) job(i);
}

// Calls job(first, end) for each run of `size` of the items 0 ... count - 1. The last run may be shorter.
template <class Job>
void for_batches(const ParallelFor& parallel, std::size_t count, std::size_t size, const Job& job) {
  parallel((count + size - 1) / size,
           [&](std::size_t batch) { job(batch * size, std::min(count, (batch + 1) * size)); });
}

}  // namespace arcut
