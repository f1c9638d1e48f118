#include "arcut/scoring/doubts.hpp"

#include <algorithm>

#include "scoring/margins.hpp"

namespace arcut {

std::vector<Doubt> find_doubts(std::span<const Target> targets, const Matrix<double>& levels,
                               double threshold, const LabelMatrix& recorded, std::size_t count) {
  const std::vector<Target> apart = with_tags_apart(targets);
  validate_labels(recorded, levels.rows, levels.columns);
  std::vector<Margin> wrong;
  for_each_margin(apart, levels, threshold, recorded, [&](const Margin& margin) {
    if (margin.answer != margin.recorded) wrong.push_back(margin);
  });
  std::stable_sort(wrong.begin(), wrong.end(),
                   [](const Margin& a, const Margin& b) { return a.for_recorded < b.for_recorded; });
  std::vector<Doubt> doubts;
  for (const Margin& margin : std::span(wrong).first(std::min(count, wrong.size()))) {
    const Target& target = *margin.target;
    doubts.push_back({margin.row, target.name, target.classes[margin.recorded], target.classes[margin.answer],
                      -margin.for_recorded});
  }
  return doubts;
}

}  // namespace arcut
