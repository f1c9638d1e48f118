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
  Arguments(val values, std::string_view names) : values_(std::move(values)), names_(names) {}

  template <class T>
  T next() {
    T value{};
    if (const std::optional<Input> input = next_input()) from_js(*input, value);
    return value;
  }

 private:
  std::optional<Input> next_input();

  val values_;
  std::string_view names_;  // of the parameters to come, with spaces between
  std::string name_;        // of the one being read
  std::size_t position_ = 0;
};

// What holds the value of a parameter of type T during the call.
template <class T>
struct Storage {
  using Type = T;
};

template <class T>
struct Storage<std::span<const T>> {
  using Type = std::vector<T>;
};

template <>
struct Storage<std::string_view> {
  using Type = std::string;
};

template <class T>
using Stored = typename Storage<std::decay_t<T>>::Type;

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

// The signature is the function's name and its parameters', with spaces between: "predict model rows ?given".
// One with a question mark may be left out, and is then value-initialised.
template <auto kFunction>
void bind(const char* signature) {
  add_function(signature, [](Arguments& arguments) { return invoke<kFunction>(arguments, kFunction); });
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

// A job that steps a trainer. `result_of` says what JavaScript gets from it.
template <class Trainer, class ResultOf>
int start_job(Trainer trainer, ResultOf result_of) {
  struct TrainerJob : Job {
    TrainerJob(Trainer&& to_step, ResultOf&& to_ask)
        : trainer(std::move(to_step)), result_of(std::move(to_ask)) {}

    val step() override {
      trainer.step();
      return to_js(trainer.progress());
    }
    bool done() const override { return trainer.done(); }
    val result() const override { return to_js(result_of(trainer)); }

    Trainer trainer;
    ResultOf result_of;
  };
  return start(std::make_unique<TrainerJob>(std::move(trainer), std::move(result_of)));
}

template <class Trainer>
int start_training_job(Trainer trainer) {
  return start_job(std::move(trainer), [](const Trainer& trained) { return trained.model(); });
}

}  // namespace arcut::js
