#pragma once

#include <cstddef>
#include <functional>

namespace arcut {

// Calls job(0) ... job(count - 1) in any order, on any threads, and returns when all are done, rethrowing
// what a job threw. A job may call it again. Results never depend on how the jobs were spread.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

inline void serial_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = 0; i < count; ++i) job(i);
}

}  // namespace arcut
