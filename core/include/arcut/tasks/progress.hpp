#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "arcut/learn/training.hpp"

namespace arcut {

// How far a trainer has come.
struct Progress {
  enum class Stage : std::uint8_t { kTuning, kTraining, kDone };

  Stage stage = Stage::kTuning;
  double fraction = 0;      // an estimate of the share of all work done; it never falls
  Convergence convergence;  // of the final fit, once its first iteration has run

  // Records an iteration of the final fit, which began at the fraction `start`. Gaps close about
  // geometrically.
  void report(const Convergence& now, double target_gap, bool done, double start = 0) {
    convergence = now;
    stage = done ? Stage::kDone : Stage::kTraining;
    const double closed = done ? 1 : std::min(std::log(now.gap) / std::log(target_gap), 0.99);
    fraction = std::max(fraction, start + (1 - start) * closed * std::abs(closed));
  }

  ARCUT_FIELDS(stage, fraction, convergence)
};

constexpr std::array<std::string_view, 3> names_of(Progress::Stage /*stage*/) {
  return {"tuning", "training", "done"};
}

}  // namespace arcut
