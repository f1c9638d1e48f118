#pragma once

#include <cstdint>

namespace arcut {

enum class Loss : std::uint8_t {
  kArc,    // V − Ψ(y)
  kHinge,  // max [errors + Ψ] − Ψ(y): the structured SVM
};

// Where a solver stands. The optimum lies between `dual` and `objective`.
struct Convergence {
  int iterations = 0;
  double objective = 0;  // regulariser + mean loss
  double dual = 0;
  double gap = 1;    // (objective − dual) / objective
  double bound = 0;  // mean training loss a free node
  bool converged = false;
};

}  // namespace arcut
