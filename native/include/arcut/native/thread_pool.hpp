#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "arcut/parallel.hpp"

namespace arcut {

// The threads behind a ParallelFor. The calling thread works too, so a call never waits for a free worker:
// calls may nest, and may come from several threads at once.
class ThreadPool {
 public:
  // `threads` counts the caller; 0 takes one for each core.
  explicit ThreadPool(std::size_t threads = 0);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // How many threads take jobs, the caller among them.
  std::size_t threads() const;

  // Calls job(0) to job(count - 1) and waits for them. Where jobs throw, rethrows the error of the lowest
  // index, as a plain loop would.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);

  // The pool as the `parallel` of any struct of options. It is valid while the pool lives.
  ParallelFor parallel() {
    return [this](std::size_t count, const std::function<void(std::size_t)>& job) { run(count, job); };
  }

 private:
  class Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace arcut
