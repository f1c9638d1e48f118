#include "arcut/native/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "held_signals.hpp"

namespace arcut {
namespace {

constexpr std::size_t kChunksPerThread = 16;
constexpr int kPollsBeforeSleep = 200;  // waking a sleeper costs more than many short jobs

// One call of run(). It lives on its caller's stack.
struct Batch {
  const std::function<void(std::size_t)>& job;
  std::size_t count = 0;
  std::size_t chunk = 1;
  std::atomic<std::size_t> next = 0;

  // Guarded by the pool's mutex.
  std::uint64_t serial = 0;
  int helpers = 0;
  std::exception_ptr error;
  std::size_t error_index = 0;
};

}  // namespace

class ThreadPool::Workers {
 public:
  explicit Workers(std::size_t count) {
    const HeldSignals held;  // inherited, so that signals reach the program's own threads only
    threads_.reserve(count);
    try {
      while (threads_.size() < count) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
      // A limit on threads or memory. Results do not depend on how many there are.
    }
  }

  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  ~Workers() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
      announce();
    }
    for (std::thread& thread : threads_) thread.join();
  }

  std::size_t size() const { return threads_.size(); }

  void run(Batch& batch) {
    Lock lock(mutex_);
    batch.serial = ++serials_;
    open_.push_back(&batch);
    announce();
    lock.unlock();

    drain(batch);

    lock.lock();
    std::erase(open_, &batch);
    // Only younger batches: a job of an enclosing one could take far longer than this whole call.
    while (batch.helpers > 0) help_or_wait(lock, batch.serial);
    if (batch.error) std::rethrow_exception(batch.error);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void serve() {
    Lock lock(mutex_);
    while (!stopping_) help_or_wait(lock, 0);
  }

  void drain(Batch& batch) {
    for (std::size_t i = batch.next.fetch_add(batch.chunk); i < batch.count;
         i = batch.next.fetch_add(batch.chunk)) {
      try {
        for (const std::size_t end = std::min(i + batch.chunk, batch.count); i < end; ++i) batch.job(i);
      } catch (...) {
        batch.next = batch.count;
        const std::lock_guard lock(mutex_);
        if (batch.error && batch.error_index < i) return;
        batch.error = std::current_exception();
        batch.error_index = i;
      }
    }
  }

  void help_or_wait(Lock& lock, std::uint64_t younger_than) {
    const auto found = std::find_if(open_.begin(), open_.end(), [&](const Batch* batch) {
      return batch->serial > younger_than && batch->next < batch->count;
    });
    if (found == open_.end()) return wait_for_news(lock);

    Batch& batch = **found;
    ++batch.helpers;
    lock.unlock();
    drain(batch);
    lock.lock();
    if (--batch.helpers == 0) announce();
  }

  void wait_for_news(Lock& lock) {
    const std::uint64_t seen = news_;
    lock.unlock();
    for (int poll = 0; poll < kPollsBeforeSleep && news_ == seen; ++poll) std::this_thread::yield();
    lock.lock();
    woken_.wait(lock, [&] { return news_ != seen; });
  }

  void announce() {
    ++news_;
    woken_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable woken_;
  std::atomic<std::uint64_t> news_ = 0;  // changes under the mutex, and is polled without it
  std::uint64_t serials_ = 0;
  std::vector<Batch*> open_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(std::size_t threads) {
  if (threads == 0) threads = std::max(1U, std::thread::hardware_concurrency());
  workers_ = std::make_unique<Workers>(threads - 1);
}

ThreadPool::~ThreadPool() = default;

std::size_t ThreadPool::threads() const {
  return workers_->size() + 1;
}

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count < 2 || threads() == 1) return serial_for(count, job);
  Batch batch{job, count, std::max<std::size_t>(1, count / (threads() * kChunksPerThread))};
  workers_->run(batch);
}

}  // namespace arcut
