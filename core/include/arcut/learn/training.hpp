#pragma once

#include <cstdint>
#include <vector>

#include "arcut/fields.hpp"

namespace arcut {

inline constexpr int kMaxPasses = 2000;  // by default

// What training minimises.
enum class Loss : std::uint8_t {
  kArc,    // V − Ψ(y)
  kHinge,  // max [errors + Ψ] − Ψ(y): the structured SVM
};

constexpr std::array<std::string_view, 2> names_of(Loss /*loss*/) {
  return {"arc", "hinge"};
}

// One weight for each node feature and each edge feature.
struct SharedWeights {
  std::vector<double> node;
  std::vector<double> edge;

  ARCUT_FIELDS(node, edge)
};

// Where a solver stands. The optimum lies between `dual` and `objective`.
struct Convergence {
  int iterations = 0;
  double objective = 0;  // regulariser + mean loss
  double dual = 0;
  double gap = 1;    // (objective − dual) / objective
  double bound = 0;  // mean training loss a free node
  bool converged = false;

  ARCUT_FIELDS(iterations, objective, dual, gap, bound, converged)
};

}  // namespace arcut
