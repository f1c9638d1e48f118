#pragma once

#include <cstdint>

#include "arcut/learn/training.hpp"

namespace arcut {

struct Progress {
  enum class Stage : std::uint8_t { kTuning, kTraining, kDone };

  Stage stage = Stage::kTuning;
  double fraction = 0;      // an estimate of the share of all work done; it never falls
  Convergence convergence;  // of the final fit, once its first iteration has run
};

}  // namespace arcut
