// The core works on a thread of its own, while the caller waits without the interpreter's lock and listens
// for Ctrl-C. The caller then returns at once, and the work ends at its next step or job.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "arcut/error.hpp"
#include "arcut/native/thread_pool.hpp"

namespace arcut::python {

// Gives the work its threads, and tells it when the caller has been interrupted.
class Call {
 public:
  // One thread for each core, if 0.
  ParallelFor parallel(std::size_t threads) const {
    return [this, pool = std::make_shared<ThreadPool>(threads)](std::size_t count, const auto& job) {
      pool->run(count, [&](std::size_t index) {
        require_wanted();
        job(index);
      });
    };
  }

  template <class Stepper>
  void finish(Stepper& stepper) const {
    while (!stepper.done()) {
      require_wanted();
      stepper.step();
    }
  }

  void require_wanted() const {
    if (abandoned_) throw Error("interrupted");
  }

  void abandon() { abandoned_ = true; }

 private:
  std::atomic<bool> abandoned_ = false;
};

// The Python objects that interrupted calls may still be reading. The list is never destroyed, because such a
// call may still be running when Python exits.
inline auto& loans() {
  static auto* all = new std::vector<std::pair<std::weak_ptr<Call>, pybind11::object>>();
  return *all;
}

// Once Python is exiting, it ends a daemon thread that asks for the lock, by unwinding its stack. That would
// free Python objects without the lock, so the thread sleeps here instead, until the process ends.
inline void take_lock(PyThreadState* state) {
  struct Sleeper {
    bool unwinding = true;
    ~Sleeper() {
      while (unwinding) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } sleeper;
  PyEval_RestoreThread(state);
  sleeper.unwinding = false;
}

template <class Result>
bool wait_a_moment(const std::future<Result>& result) {
  PyThreadState* const state = PyEval_SaveThread();
  const bool ready = result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  take_lock(state);
  return ready;
}

// Returns work(call). The work must own all that it reads, but for the memory of `borrowed`.
template <class Work>
auto run(Work work, const pybind11::object& borrowed = pybind11::none()) {
  std::erase_if(loans(), [](const auto& loan) { return loan.first.expired(); });
  const auto call = std::make_shared<Call>();
  std::packaged_task<decltype(work(*call))()> task(
      [work = std::move(work), call]() mutable { return work(*call); });
  auto result = task.get_future();
  std::thread(std::move(task)).detach();
  while (!wait_a_moment(result)) {
    if (PyErr_CheckSignals() == 0) continue;
    call->abandon();
    loans().emplace_back(call, borrowed);
    throw pybind11::error_already_set();
  }
  return result.get();
}

}  // namespace arcut::python
