// The words for the library's choices, in options and in results.
#pragma once

#include "arcut/tasks/model.hpp"
#include "command.hpp"

namespace arcut::cli {

// `words` are in the order of the enumeration.
template <class T, class Words>
Names<T> names_for(const Words& words) {
  Names<T> names;
  for (const auto& word : words) names.emplace_back(word, static_cast<T>(names.size()));
  return names;
}

inline Names<Loss> loss_names() {
  return names_for<Loss>(kLossNames);
}

inline Names<FeatureKind> feature_kind_names() {
  return names_for<FeatureKind>(kFeatureNames);
}

inline Names<ScalingKind> scaling_names() {
  return names_for<ScalingKind>(kScalingNames);
}

inline Names<EdgeKind> edge_kind_names() {
  return names_for<EdgeKind>(kEdgeNames);
}

inline Names<FillGraph> fill_graph_names() {
  return names_for<FillGraph>(kFillGraphNames);
}

inline Names<FillFeatures> fill_feature_names() {
  return names_for<FillFeatures>(kFillFeatureNames);
}

}  // namespace arcut::cli
