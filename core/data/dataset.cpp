#include "arcut/data/dataset.hpp"

#include <algorithm>

#include "arcut/error.hpp"

namespace arcut {

std::size_t Schema::width() const {
  std::size_t total = 0;
  for (const Feature& feature : features) total += feature.width();
  return total;
}

std::vector<std::string> Schema::feature_names() const {
  std::vector<std::string> names;
  for (const Feature& feature : features) {
    if (feature.categories.empty()) names.push_back(feature.name);
    if (feature.categories.size() == 2) {
      const bool plain = feature.categories[0] == "0" && feature.categories[1] == "1";
      names.push_back(plain ? feature.name : feature.name + "=" + feature.categories[1]);
      continue;
    }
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

Dataset labelled_rows(Dataset data) {
  data.features.validate();
  validate_labels(data.labels, data.features.rows, data.schema.labels.size());
  if (data.schema.width() != data.features.columns) {
    throw Error("the schema names " + std::to_string(data.schema.width()) + " features, but the rows have " +
                std::to_string(data.features.columns));
  }
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < data.labels.rows; ++row) {
    const auto labels = data.labels.row(row);
    if (std::any_of(labels.begin(), labels.end(), [](Label label) { return label != kUnknown; }))
      rows.push_back(row);
  }
  if (rows.empty()) throw Error("there is nothing to learn: no row has a label");
  if (rows.size() < data.labels.rows) return data.select(rows);
  return data;
}

}  // namespace arcut
