#pragma once

#include <vector>

#include "arcut/learn/training.hpp"

namespace arcut {

// The weights that a Segmenter cuts by.
struct SegmentModel {
  static constexpr std::string_view kKind = "segment";

  Loss loss = Loss::kArc;
  double lambda = 0;
  Convergence convergence;
  std::vector<SharedWeights> passes;  // each cut after the first also sees the one before it

  // Throws Error unless the weights fit the features.
  void validate() const;

  ARCUT_FIELDS(loss, lambda, convergence, passes)
};

}  // namespace arcut
