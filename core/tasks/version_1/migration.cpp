#include "tasks/version_1/migration.hpp"

#include <utility>

namespace arcut {
namespace {

using Json = JsonFile::Value;

Json take(Json& object, const char* key) {
  Json value = std::move(object.at(key));
  object.erase(key);
  return value;
}

Json named(Json name) {
  return name.is_string() ? Json{{"name", std::move(name)}} : std::move(name);
}

// Version 1 listed labels, and those that came from one column named it.
void migrate_schema(Json& schema) {
  for (Json& feature : schema.at("features")) feature = named(std::move(feature));
  Json targets = Json::array();
  for (Json& label : take(schema, "labels")) {
    if (!label.contains("tag_column")) {
      targets.push_back(named(std::move(label)));
      continue;
    }
    if (targets.empty() || targets.back().at("name") != label["tag_column"]) {
      const Json& style = label.at("tag_style");
      targets.push_back({{"name", label["tag_column"]},
                         {"kind", style == "class" ? "classes" : "tags"},
                         {"marks", {{"between", style == "words" ? " " : ";"}}}});
    }
    targets.back()["classes"].push_back(label.at("tag"));
  }
  schema["targets"] = std::move(targets);
}

void migrate_multi_label(Json& model) {
  migrate_schema(model.at("schema"));
  model.at("settings")["scaling"] = model.at("scaling").at("kind");
}

void migrate_fill(Json& model) {
  migrate_schema(model.at("schema"));
  for (const Json& place : take(model, "missing"))
    model.at("rows").at("values").at(place.get<std::size_t>()) = nullptr;
  for (Json& column : model.at("columns")) {
    Json target;
    for (const char* key : {"name", "column", "classes", "of_row"}) target[key] = take(column, key);
    for (Json& known : target["of_row"]) {
      if (known.is_null()) known = -1;
    }
    const Json& classes = target["classes"];
    model["schema"]["targets"].push_back({{"name", target["name"]},
                                          {"kind", classes.size() == 2 ? "two-valued" : "classes"},
                                          {"classes", classes}});
    column["target"] = std::move(target);
    for (Json& classifier : column.at("classifiers")) {
      take(classifier, "kind");
      migrate_multi_label(classifier);
    }
  }
}

}  // namespace

void migrate_version_1(JsonFile& file) {
  Json& model = file.root();
  const Json kind = model["kind"];
  try {
    if (kind == "multi-label") migrate_multi_label(model);
    if (kind == "fill") migrate_fill(model);
    if (kind == "graph" || kind == "segment") model.update(take(model, "settings"));
    if (kind == "graph") {
      Json weights = {{"node", take(model, "node_weights")}, {"edge", take(model, "edge_weights")}};
      model["weights"] = std::move(weights);
    }
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();  // after the library's own [id]
    file.fail(model, "the model is damaged:" + std::string(cause.substr(cause.find(' '))));
  }
}

}  // namespace arcut
