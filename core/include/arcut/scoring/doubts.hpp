// The recorded labels that a model most disagrees with, for a person to check.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/target.hpp"

namespace arcut {

// A recorded label that the model contradicts.
struct Doubt {
  std::size_t row = 0;  // from 0
  std::string label;    // a target or a tag
  std::string recorded;
  std::string answer;
  double margin = 0;  // how firmly the model disagrees; the larger, the firmer

  ARCUT_FIELDS(row, label, recorded, answer, margin)
};

// Lists at most `count`, widest margin first. `levels` may be log odds too. A label is answered 1 where its
// level is above the threshold.
std::vector<Doubt> find_doubts(std::span<const Target> targets, const Matrix<double>& levels,
                               double threshold, const LabelMatrix& recorded, std::size_t count);

}  // namespace arcut
