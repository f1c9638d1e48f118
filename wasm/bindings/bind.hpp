// Registers C++ functions for Core.call in wasm/src/core.ts.
#pragma once

#include <emscripten/bind.h>

#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "types.hpp"

namespace arcut::js {

class Arguments {
 public:
  Arguments(val values, val names) : values_(std::move(values)), names_(std::move(names)) {}

  template <class T>
  T next() {
    if constexpr (std::is_same_v<T, ParallelFor>) {
      return serial_for;  // the modules have one thread, so JavaScript passes nothing for it
    } else {
      T value{};
      if (const std::optional<Input> input = next_input()) from_js(*input, value);
      return value;
    }
  }

 private:
  std::optional<Input> next_input();

  val values_;
  val names_;
  std::string name_;  // of the one being read
  std::size_t position_ = 0;
};

// A parameter's value is held during the call as its own type, or for a view as the container that it views.
template <class T>
T holder_of(const T& value);
template <class T>
std::vector<T> holder_of(std::span<const T> view);
std::string holder_of(std::string_view view);

template <class T>
using Stored = decltype(holder_of(std::declval<T>()));

void add_function(const char* signature, val (*function)(Arguments&));

template <auto kFunction, class Result, class... Parameters>
val invoke(Arguments& arguments, Result (*)(Parameters...)) {
  // Braces fix the order of evaluation.
  std::tuple<Stored<Parameters>...> values{arguments.next<Stored<Parameters>>()...};
  if constexpr (std::is_void_v<Result>) {
    std::apply(kFunction, std::move(values));
    return val::undefined();
  } else {
    return to_js(std::apply(kFunction, std::move(values)));
  }
}

// The signature is the function's name and its parameters', with spaces between: "reveal labels seed=1
// ?schema". A parameter with a default or a question mark may be left out; the latter is then
// value-initialised. The function becomes a method of the library, unless its name has a dot or begins with
// "start".
template <auto kFunction>
void bind(const char* signature) {
  add_function(signature, [](Arguments& arguments) { return invoke<kFunction>(arguments, kFunction); });
}

// The same for a lambda that captures nothing.
template <class Lambda>
void bind(const char* signature, Lambda /*lambda*/) {
  bind<+Lambda()>(signature);
}

// Picks, among a function's overloads, the one whose first parameter is a `First`.
template <class First, class Result, class... Rest>
constexpr auto overload_for(Result (*function)(const First&, Rest...)) {
  return function;
}

// Long work that wasm/src/steps.ts drives, and ends.
class Job {
 public:
  virtual ~Job() = default;
  virtual val step() = 0;  // returns the progress
  virtual bool done() const = 0;
  virtual val result() const = 0;
};

// Returns the job's id.
int start(std::unique_ptr<Job> job);
Job& job_numbered(int id);

// Starts a job on anything that has done(). `take_step(work)` advances the work and returns its progress, and
// `result_of(work)` returns its result so far.
template <class Work, class ResultOf, class TakeStep>
int start_job(Work work, ResultOf result_of, TakeStep take_step) {
  struct WorkJob : Job {
    WorkJob(Work&& own_work, ResultOf&& own_result, TakeStep&& own_step)
        : work(std::move(own_work)), result_of(std::move(own_result)), take_step(std::move(own_step)) {}

    val step() override { return to_js(take_step(work)); }
    bool done() const override { return work.done(); }
    val result() const override { return to_js(result_of(work)); }

    Work work;
    ResultOf result_of;
    TakeStep take_step;
  };
  return start(std::make_unique<WorkJob>(std::move(work), std::move(result_of), std::move(take_step)));
}

// The same for a trainer, which reports its own progress.
template <class Trainer, class ResultOf>
int start_job(Trainer trainer, ResultOf result_of) {
  return start_job(std::move(trainer), std::move(result_of), [](Trainer& training) {
    training.step();
    return training.progress();
  });
}

template <class Trainer>
int start_training_job(Trainer trainer) {
  return start_job(std::move(trainer), [](const Trainer& trained) { return trained.model(); });
}

}  // namespace arcut::js
