// A loss with the labels behind it: all that tuning needs to know of a problem that cutting planes solve.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "arcut/game/game.hpp"
#include "arcut/learn/cutting_planes.hpp"
#include "arcut/learn/label_noise.hpp"

namespace arcut {

struct LabelledLoss {
  LossOracle oracle;  // on the labels as recorded

  // The corrected loss is the oracle's plus tilt · θ.
  std::function<std::vector<double>(const LabelNoise& noise)> tilt;

  // One class for each labelled node that the game is not given.
  std::function<std::vector<int>(std::span<const double> weights)> predict;
  std::vector<int> recorded;

  std::size_t classes = 2;
  Costs costs;  // with two classes

  // The share of the recorded labels that these answers contradict.
  double error(std::span<const int> said) const;

  // Whether these answers cost less than the others by so many standard errors of the paired difference.
  bool beats(std::span<const int> said, std::span<const int> other, const LabelNoise& noise,
             double standard_errors) const;
};

}  // namespace arcut
