#include "arcut/target.hpp"

#include <algorithm>

namespace arcut {

int Target::class_of(std::span<const Label> labels) const {
  if (kind == TargetKind::kTwoValued || labels[0] == kUnknown) return labels[0];
  return static_cast<int>(std::find(labels.begin(), labels.end(), 1) - labels.begin());
}

void Target::set_class(int found, std::span<Label> labels) const {
  if (kind == TargetKind::kTwoValued || found == kUnknown) {
    std::fill(labels.begin(), labels.end(), static_cast<Label>(found));
    return;
  }
  for (std::size_t k = 0; k < labels.size(); ++k)
    labels[k] = static_cast<Label>(static_cast<int>(k) == found);
}

std::size_t label_count(std::span<const Target> targets) {
  std::size_t count = 0;
  for (const Target& target : targets) count += target.width();
  return count;
}

std::vector<std::string> label_names(std::span<const Target> targets) {
  std::vector<std::string> names;
  for (const Target& target : targets) {
    if (target.kind == TargetKind::kTwoValued) {
      names.push_back(target.name);
      continue;
    }
    for (const std::string& value : target.classes) {
      const bool number = value.find_first_not_of("0123456789+-.") == std::string::npos;
      const bool bare = targets.size() == 1 && (target.kind == TargetKind::kTags || !number);
      names.push_back(bare ? value : target.name + "=" + value);
    }
  }
  return names;
}

std::vector<Target> with_tags_apart(std::span<const Target> targets) {
  const std::vector<std::string> names = label_names(targets);
  std::vector<Target> apart;
  for_each_target(targets, [&](const Target& target, std::size_t first) {
    if (target.kind != TargetKind::kTags) return apart.push_back(target);
    for (std::size_t tag = 0; tag < target.width(); ++tag) apart.push_back({names[first + tag]});
  });
  return apart;
}

}  // namespace arcut
