#include "data/schema_json.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"

namespace arcut {
namespace {

using nlohmann::json;

constexpr std::array<const char*, 3> kTagStyles = {"list", "words", "class"};

void require(bool sound, const std::string& cause) {
  if (!sound) throw Error("the schema is damaged: " + cause);
}

const json& member(const json& object, const std::string& key) {
  require(object.is_object() && object.contains(key), "\"" + key + "\" is missing");
  return object[key];
}

const json& list(const json& object, const std::string& key, std::size_t limit) {
  const json& items = member(object, key);
  require(items.is_array(), "\"" + key + "\" must be a list");
  require(items.size() <= limit, "\"" + key + "\" has more than " + std::to_string(limit) + " entries");
  return items;
}

std::string text(const json& value) {
  require(value.is_string(), "a name must be text");
  return value.get<std::string>();
}

Schema::Feature feature_from(const json& item) {
  if (item.is_string()) return {text(item)};
  Schema::Feature feature{text(member(item, "name"))};
  for (const json& category : list(item, "categories", kMaxCategories)) {
    feature.categories.push_back(text(category));
  }
  return feature;
}

Schema::Target target_from(const json& item) {
  if (item.is_string()) return {text(item)};
  Schema::Target target{text(member(item, "name"))};
  if (item.contains("tag_column")) {
    target.tag_column = text(item["tag_column"]);
    target.tag = text(member(item, "tag"));
    const auto* style = std::find(kTagStyles.begin(), kTagStyles.end(), text(member(item, "tag_style")));
    require(style != kTagStyles.end() && !target.tag_column.empty(), "a label's tag is not described");
    target.tag_style = static_cast<TagStyle>(style - kTagStyles.begin());
  } else {
    const json& classes = list(item, "classes", 2);
    require(classes.size() == 2 && classes[0] != classes[1], "a label must have two classes");
    target.classes = {text(classes[0]), text(classes[1])};
  }
  return target;
}

json to_json(const Schema::Feature& feature) {
  if (feature.categories.empty()) return feature.name;
  return {{"name", feature.name}, {"categories", feature.categories}};
}

json to_json(const Schema::Target& target) {
  if (target == Schema::Target{target.name}) return target.name;
  if (target.tag_column.empty()) return {{"name", target.name}, {"classes", target.classes}};
  return {{"name", target.name},
          {"tag_column", target.tag_column},
          {"tag", target.tag},
          {"tag_style", kTagStyles.at(static_cast<std::size_t>(target.tag_style))}};
}

}  // namespace

json schema_to_json(const Schema& schema) {
  json features = json::array();
  for (const Schema::Feature& feature : schema.features) features.push_back(to_json(feature));
  json labels = json::array();
  for (const Schema::Target& target : schema.labels) labels.push_back(to_json(target));
  json result = {{"features", std::move(features)}, {"labels", std::move(labels)}};
  if (!schema.missing.empty()) result["missing"] = schema.missing;
  if (schema.unnamed_columns > 0) result["unnamed_columns"] = schema.unnamed_columns;
  return result;
}

Schema schema_from_json(const nlohmann::json& json) {
  Schema schema;
  for (const auto& item : list(json, "features", kMaxColumns)) schema.features.push_back(feature_from(item));
  for (const auto& item : list(json, "labels", kMaxLabels)) schema.labels.push_back(target_from(item));
  require(schema.width() <= kMaxColumns, "it has more than " + std::to_string(kMaxColumns) + " features");
  if (json.contains("missing")) {
    for (const auto& word : list(json, "missing", kMaxCategories)) schema.missing.push_back(text(word));
  }
  if (json.contains("unnamed_columns")) {
    const auto& count = json["unnamed_columns"];
    require(count.is_number_unsigned() && count.get<std::uint64_t>() <= kMaxColumns,
            "\"unnamed_columns\" must be a count of columns");
    schema.unnamed_columns = count.get<std::size_t>();
  }
  return schema;
}

}  // namespace arcut
