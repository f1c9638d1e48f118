// Writes model files, and reads those of every version of the format.
#include "arcut/tasks/model.hpp"
#include "data/record_json.hpp"

namespace arcut {
namespace {

constexpr std::string_view kFormat = "arcut-model";
constexpr int kVersion = 3;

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

// Rewrites a model of format version 1 in the keys of version 2. Fields that it lacks stay absent.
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

// Tries each kind of model in turn.
template <std::size_t kIndex = 0>
Model empty_model(const JsonFile& file, const JsonFile::Value& kind) {
  if constexpr (kIndex == std::variant_size_v<Model>) {
    file.fail(kind, "this is not a kind of model that this version knows");
  } else {
    using Kind = std::variant_alternative_t<kIndex, Model>;
    return file.text(kind) == Kind::kKind ? Kind() : empty_model<kIndex + 1>(file, kind);
  }
}

int version_of(const JsonFile& file) {
  const JsonFile::Value* format = JsonFile::optional_member(file.root(), "format");
  if (format == nullptr || *format != kFormat) file.fail(file.root(), "this is not an arcut model");
  const JsonFile::Value& version = file.member(file.root(), "version");
  if (file.number(version) > kVersion) {
    file.fail(version, "the model has format version " + version.dump() +
                           ", but this arcut reads only up to " + std::to_string(kVersion) +
                           "; use a newer arcut");
  }
  return static_cast<int>(file.whole(version, 1, kVersion));
}

}  // namespace

std::string write_model(const Model& model) {
  // A line for each part, with the format first, so that the file reads well and errors have a useful line.
  std::string text =
      "{\n  \"format\": " + json_string(kFormat) + ",\n  \"version\": " + std::to_string(kVersion);
  const auto append = [&](const auto& kind) {
    kind.validate();
    text += ",\n  \"kind\": " + json_string(kind.kKind) + ",";
    append_fields(text, kind, "\n  ");
  };
  std::visit(append, model);
  return text + "\n}\n";
}

Model read_model(std::string_view json, std::string_view name) {
  JsonFile file(json, name);
  // Version 3 only added keys that may be left out, so version 2 reads as it is.
  const bool older = version_of(file) == 1;
  Model model = empty_model(file, file.member(file.root(), "kind"));
  if (older) migrate_version_1(file);
  for (const char* key : {"format", "version", "kind"}) file.root().erase(key);
  const auto read = [&](auto& kind) {
    RecordReader(file, older).read(file.root(), kind);
    file.validate(file.root(), kind);
  };
  std::visit(read, model);
  return model;
}

}  // namespace arcut
