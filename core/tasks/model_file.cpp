#include "arcut/tasks/model.hpp"
#include "data/record_json.hpp"
#include "tasks/version_1/migration.hpp"

namespace arcut {
namespace {

constexpr std::string_view kFormat = "arcut-model";
constexpr int kVersion = 3;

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
