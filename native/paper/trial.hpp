// What the comparisons on tables and on graphs share.
#pragma once

#include <chrono>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "comparison.hpp"

namespace arcut::paper {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// With chance `flip`, one of the other classes.
inline int flipped(int label, std::size_t classes, double flip, Random& random) {
  if (!random.chance(flip) || classes < 2) return label;
  return static_cast<int>((static_cast<std::size_t>(label) + 1 + random.below(classes - 1)) % classes);
}

// A FoldRun is made from the data, a fold, the trial and a source of flips. It scores one method at a time.
template <class FoldRun, class Data>
Comparison run_trial(const Data& data, std::span<const Fold> folds, const Trial& trial) {
  Comparison comparison;
  for (const Method method : trial.methods) comparison.results.push_back({method});
  Random random(trial.seed);
  double done = 0;
  for (const Fold& fold : folds) {
    FoldRun run(data, fold, trial, random);
    for (MethodResult& result : comparison.results) {
      const auto start = Clock::now();
      FoldScore score = run.score(result);
      result.seconds += seconds_since(start);
      if (!score.examples.empty()) result.folds.push_back(std::move(score));
      trial.progress(++done / static_cast<double>(folds.size() * trial.methods.size()));
    }
    if constexpr (requires { run.count_cuts(comparison.oracle); }) run.count_cuts(comparison.oracle);
  }
  if (comparison.results.at(0).folds.empty()) throw Error("no test example has a label to score");
  return comparison;
}

}  // namespace arcut::paper
