#include "data/schema_json.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"

namespace arcut {
namespace {

using nlohmann::json;

constexpr std::array<const char*, 3> kKinds = {"two-valued", "classes", "tags"};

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

std::vector<std::string> texts(const json& object, const std::string& key) {
  std::vector<std::string> found;
  if (!object.contains(key)) return found;
  for (const json& item : list(object, key, kMaxLabels)) found.push_back(text(item));
  return found;
}

Schema::Feature feature_from(const json& item) {
  if (item.is_string()) return {text(item)};
  return {text(member(item, "name")), texts(item, "categories"), text(item.value("unit", json("")))};
}

Target target_from(const json& item) {
  const auto* kind = std::find(kKinds.begin(), kKinds.end(), text(member(item, "kind")));
  require(kind != kKinds.end(), "a target's kind is unknown");
  const json& marks = member(item, "marks");
  return {text(member(item, "name")),
          static_cast<TargetKind>(kind - kKinds.begin()),
          texts(item, "classes"),
          {text(member(marks, "before")), text(member(marks, "between")), text(member(marks, "after"))}};
}

// Version 1 listed labels, and those of one column named it.
std::vector<Target> targets_from_labels(const json& labels) {
  std::vector<Target> targets;
  for (const json& label : labels) {
    if (label.is_string()) {
      targets.push_back({text(label)});
    } else if (!label.contains("tag_column")) {
      targets.push_back({text(member(label, "name")), TargetKind::kTwoValued, texts(label, "classes")});
    } else {
      const std::string style = text(member(label, "tag_style"));
      if (targets.empty() || targets.back().name != text(label["tag_column"])) {
        targets.push_back({text(label["tag_column"]),
                           style == "class" ? TargetKind::kClasses : TargetKind::kTags,
                           {},
                           {.between = style == "words" ? " " : ";"}});
      }
      targets.back().classes.push_back(text(member(label, "tag")));
    }
  }
  return targets;
}

}  // namespace

json schema_to_json(const Schema& schema) {
  json result = {{"features", json::array()},
                 {"targets", json::array()},
                 {"missing", schema.missing},
                 {"unnamed_columns", schema.unnamed_columns},
                 {"origins", schema.origins}};
  for (const auto& [name, categories, unit] : schema.features)
    result["features"].push_back({{"name", name}, {"categories", categories}, {"unit", unit}});
  for (const auto& [name, kind, classes, marks] : schema.targets) {
    result["targets"].push_back(
        {{"name", name},
         {"kind", kKinds.at(static_cast<std::size_t>(kind))},
         {"classes", classes},
         {"marks", {{"before", marks.before}, {"between", marks.between}, {"after", marks.after}}}});
  }
  if (schema.notation) result["notation"]["units_row"] = schema.notation->units_row;
  if (schema.notation && schema.notation->decimal)
    result["notation"]["decimal"] = std::string(1, *schema.notation->decimal);
  return result;
}

Schema schema_from_json(const nlohmann::json& json) {
  Schema schema;
  for (const auto& item : list(json, "features", kMaxColumns)) schema.features.push_back(feature_from(item));
  if (json.contains("labels")) {
    schema.targets = targets_from_labels(list(json, "labels", kMaxLabels));
  } else {
    for (const auto& item : list(json, "targets", kMaxLabels)) schema.targets.push_back(target_from(item));
    for (const auto& origin : list(json, "origins", kMaxColumns)) {
      require(origin.is_number(), "an origin must be a number");
      schema.origins.push_back(origin);
    }
  }
  if (json.contains("notation")) {
    const auto& notation = json["notation"];
    schema.notation = {std::nullopt, member(notation, "units_row") == true};
    if (notation.contains("decimal")) schema.notation->decimal = text(notation["decimal"])[0];
  }
  schema.missing = texts(json, "missing");
  if (json.contains("unnamed_columns")) {
    const auto& count = json["unnamed_columns"];
    require(count.is_number_unsigned() && count.get<std::uint64_t>() <= kMaxColumns,
            "\"unnamed_columns\" must be a count of columns");
    schema.unnamed_columns = count.get<std::size_t>();
  }
  schema.validate();
  return schema;
}

}  // namespace arcut
