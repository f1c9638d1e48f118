#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace arcut {

// Calls job(0) ... job(count - 1) in any order, on any threads, and returns when all are done, rethrowing
// what a job threw. A job may call it again. Results never depend on how the jobs were spread.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

// The ParallelFor that runs each job in turn on the calling thread.
inline void serial_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = 0; i < count; ++i) job(i);
}

// Calls job(first, end) for each run of `size` of the items 0 ... count - 1. The last run may be shorter.
template <class Job>
void for_batches(const ParallelFor& parallel, std::size_t count, std::size_t size, const Job& job) {
  parallel((count + size - 1) / size,
           [&](std::size_t batch) { job(batch * size, std::min(count, (batch + 1) * size)); });
}

// As `for_batches`, and returns the jobs' results in order.
template <class Job>
auto map_batches(const ParallelFor& parallel, std::size_t count, std::size_t size, const Job& job) {
  std::vector<decltype(job(0, 0))> results((count + size - 1) / size);
  for_batches(parallel, count, size,
              [&](std::size_t first, std::size_t end) { results[first / size] = job(first, end); });
  return results;
}

// A size that makes up to `most` batches of `least` items or more. It knows nothing of threads, so that sums
// over the batches round alike on any number of them.
inline std::size_t batch_size(std::size_t count, std::size_t least, std::size_t most = 64) {
  const std::size_t batches = std::clamp<std::size_t>(count / std::max<std::size_t>(least, 1), 1, most);
  return std::max<std::size_t>((count + batches - 1) / batches, 1);
}

}  // namespace arcut
