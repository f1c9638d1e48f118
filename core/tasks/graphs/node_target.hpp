// The nodes of a graph as rows with one target, which is how scoring takes them.
#pragma once

#include <string>

#include "arcut/matrix.hpp"
#include "arcut/target.hpp"
#include "arcut/tasks/graph_model.hpp"

namespace arcut {

inline Target target_of(const GraphModel& model) {
  if (!model.classes) return {"label"};
  Target target{"label", TargetKind::kClasses, {}};
  for (std::size_t label = 0; label < model.class_count(); ++label)
    target.classes.push_back(std::to_string(label));
  return target;
}

// The target's labels for each node's class.
template <class Labels>
LabelMatrix one_hot(const Target& target, const Labels& classes) {
  LabelMatrix labels(classes.size(), target.width());
  for (std::size_t node = 0; node < labels.rows; ++node) target.set_class(classes[node], labels.row(node));
  return labels;
}

}  // namespace arcut
