// Long work, written as an ordinary function that pauses. A function that returns Steps<T> may say:
//
//   co_yield {};          end this step
//   co_await worker;      call worker.step() until worker.done(), and end a step after each call
//   co_await other(...);  take the steps of another such function, and give its result
//
// Nothing runs before the first step. Arguments that are taken by reference must outlive the last step.
//
// GCC 12 destroys a lambda or a braced aggregate twice if it is made inside a co_await expression. Give such
// an argument a name first.
#pragma once

#include <exception>
#include <optional>
#include <utility>
#include <variant>

#if __has_include(<coroutine>)
#include <coroutine>
namespace arcut {
namespace coroutines = std;
}
#else  // Debian 12's Emscripten
#include <experimental/coroutine>
#pragma clang diagnostic ignored "-Wdeprecated-experimental-coroutine"
namespace arcut {
namespace coroutines = std::experimental;
}
#endif

namespace arcut {

// What a paused function has in common, whatever it returns.
class Paused {
 public:
  struct EndOfStep {};

  template <class Worker>
  struct Wait : coroutines::suspend_always {
    Worker& worker;

    decltype(auto) await_resume() const {
      if constexpr (requires { worker.take(); }) return worker.take();
    }
  };

  // The compiler calls these.
  static coroutines::suspend_always initial_suspend() { return {}; }
  static coroutines::suspend_always final_suspend() noexcept { return {}; }
  static coroutines::suspend_always yield_value(EndOfStep /*end*/) { return {}; }
  void unhandled_exception() { failure_ = std::current_exception(); }

  template <class Worker>
  Wait<std::remove_reference_t<Worker>> await_transform(Worker&& worker) {
    worker_ = &worker;
    step_worker_ = [](void* erased) {
      auto& awaited = *static_cast<std::remove_reference_t<Worker>*>(erased);
      if (awaited.done()) return false;
      awaited.step();
      return true;
    };
    return {{}, worker};
  }

  // After a failure, every later step throws the same error.
  void step(coroutines::coroutine_handle<> function) {
    while (!failure_ && !function.done()) {
      if (worker_ != nullptr && step_worker_(worker_)) return;
      worker_ = nullptr;
      function.resume();
      if (worker_ == nullptr) break;
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void* worker_ = nullptr;
  bool (*step_worker_)(void*) = nullptr;  // returns false if the worker was done already
  std::exception_ptr failure_;
};

template <class Result>
struct Returned {
  void return_value(Result value) { result.emplace(std::move(value)); }

  std::optional<Result> result;
};

template <>
struct Returned<void> {
  void return_void() { result.emplace(); }

  std::optional<std::monostate> result;
};

template <class Result = void>
class [[nodiscard]] Steps {
 public:
  struct promise_type : Paused, Returned<Result> {
    Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
  };

  Steps(Steps&& other) noexcept : function_(std::exchange(other.function_, nullptr)) {}
  ~Steps() {
    if (function_) function_.destroy();
  }

  void step() { function_.promise().step(function_); }
  bool done() const { return function_.promise().result.has_value(); }

  // Once done. Call it once.
  auto take() { return std::move(function_.promise().result).value(); }

  // Takes all the steps that are left, and gives the result.
  auto finish() {
    while (!done()) step();
    return take();
  }

 private:
  using Handle = coroutines::coroutine_handle<promise_type>;

  explicit Steps(Handle function) : function_(function) {}

  Handle function_;
};

}  // namespace arcut
