// Each answer of some rows, with how firmly the levels give it.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "arcut/matrix.hpp"
#include "arcut/target.hpp"

namespace arcut {

struct Margin {
  std::size_t row;
  const Target* target;  // two-valued or of classes
  std::size_t label;     // its first
  int recorded;
  int answer;
  double for_recorded;  // how far the recorded class leads; negative where it is not the answer
};

// Calls visit(margin) for each recorded answer. The targets must have their tags apart.
template <class Level, class Visit>
void for_each_margin(std::span<const Target> targets, const Matrix<Level>& levels, double threshold,
                     const LabelMatrix& labels, const Visit& visit) {
  for (std::size_t row = 0; row < labels.rows; ++row) {
    for_each_target(targets, [&](const Target& target, std::size_t first) {
      const int recorded = target.class_of(labels.row(row).subspan(first, target.width()));
      if (static_cast<std::size_t>(recorded) >= target.classes.size()) return;
      const std::span<const Level> own = levels.row(row).subspan(first, target.width());
      if (target.kind == TargetKind::kTwoValued) {
        const double above = own[0] - threshold;
        visit(Margin{row, &target, first, recorded, above > 0, recorded == 1 ? above : -above});
        return;
      }
      const auto answer = static_cast<int>(std::max_element(own.begin(), own.end()) - own.begin());
      double second = -std::numeric_limits<double>::infinity();
      for (int rival = 0; rival < std::ssize(own); ++rival) {
        if (rival != answer) second = std::max<double>(second, own[rival]);
      }
      const double lead = own[answer] - second;
      visit(Margin{row, &target, first, recorded, answer,
                   answer == recorded ? lead : own[recorded] - own[answer]});
    });
  }
}

}  // namespace arcut
