#include "arcut/data/dataset.hpp"

namespace arcut {

std::vector<std::string> Schema::feature_names() const {
  std::vector<std::string> names;
  for (const Feature& feature : features) {
    if (feature.categories.empty()) names.push_back(feature.name);
    for (const std::string& category : feature.categories) names.push_back(feature.name + "=" + category);
  }
  return names;
}

Schema Schema::numbered(std::size_t features, std::size_t labels) {
  Schema schema;
  for (std::size_t i = 1; i <= features; ++i) schema.features.push_back({"x" + std::to_string(i)});
  for (std::size_t i = 1; i <= labels; ++i) schema.labels.push_back({"y" + std::to_string(i)});
  return schema;
}

}  // namespace arcut
