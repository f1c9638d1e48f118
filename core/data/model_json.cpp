#include "data/model_json.hpp"

#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "data/number_text.hpp"
#include "data/schema_json.hpp"

namespace arcut {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kFormat = "arcut-model";
constexpr int kVersion = 2;

template <class Index>
std::vector<Index> read_indices(const JsonFile& file, const Json& list, std::size_t count) {
  std::vector<Index> indices;
  for (const Json& item : file.list(list, kMaxCells))
    indices.push_back(static_cast<Index>(file.index(item, count)));
  return indices;
}

Json matrix_to_json(const Matrix<float>& matrix) {
  return {{"rows", matrix.rows}, {"columns", matrix.columns}, {"values", floats_to_json(matrix.values)}};
}

Matrix<float> read_matrix(const JsonFile& file, const Json& value) {
  Matrix<float> matrix;
  matrix.rows = file.index(file.member(value, "rows"), kMaxRows + 1);
  matrix.columns = file.index(file.member(value, "columns"), kMaxColumns + 1);
  matrix.values = read_floats(file, file.member(value, "values"));
  return matrix;
}

// What every kind of model records of its training.
template <class AnyModel>
Json training_to_json(const AnyModel& model, const char* kind) {
  return {{"kind", kind},
          {"loss", name_of(model.loss, kLossNames)},
          {"costs", {{"miss", model.costs.miss}, {"false_alarm", model.costs.false_alarm}}},
          {"convergence", convergence_to_json(model.convergence)}};
}

template <class AnyModel>
AnyModel read_training(const JsonFile& file, const Json& value) {
  AnyModel model;
  model.loss = read_choice<Loss>(file, file.member(value, "loss"), kLossNames);
  const Json& costs = file.member(value, "costs");
  model.costs = {file.number(file.member(costs, "miss")), file.number(file.member(costs, "false_alarm"))};
  located(file, costs, [&] { model.costs.validate(); });
  model.convergence = read_convergence(file, file.member(value, "convergence"));
  return model;
}

}  // namespace

Json convergence_to_json(const Convergence& run) {
  return {{"iterations", run.iterations}, {"objective", run.objective}, {"dual", run.dual}, {"gap", run.gap},
          {"bound", run.bound},           {"converged", run.converged}};
}

Convergence read_convergence(const JsonFile& file, const Json& run) {
  const auto number = [&](const char* key) { return file.number(file.member(run, key)); };
  return {static_cast<int>(file.index(file.member(run, "iterations"), std::numeric_limits<int>::max())),
          number("objective"),
          number("dual"),
          number("gap"),
          number("bound"),
          file.member(run, "converged") == true};
}

Json floats_to_json(std::span<const float> values) {
  std::string text = "[";
  for (const float value : values) {
    if (!std::isfinite(value)) throw Error("the model holds a number that is not finite");
    if (text.size() > 1) text += ',';
    append_number(text, value);
  }
  return Json::parse(text + ']');
}

std::vector<double> read_doubles(const JsonFile& file, const Json& list) {
  std::vector<double> numbers;
  for (const Json& item : file.list(list, kMaxCells)) numbers.push_back(file.number(item));
  return numbers;
}

std::vector<float> read_floats(const JsonFile& file, const Json& list) {
  std::vector<float> numbers;
  for (const Json& item : file.list(list, kMaxCells)) {
    numbers.push_back(static_cast<float>(file.number(item)));
    if (std::isinf(numbers.back())) file.fail(item, "this number is too large");
  }
  return numbers;
}

Json scaling_to_json(const Scaling& scaling) {
  return {{"kind", name_of(scaling.kind, kScalingNames)},   {"fill", floats_to_json(scaling.fill)},
          {"centre", floats_to_json(scaling.centre)},       {"factor", floats_to_json(scaling.factor)},
          {"quantiles", matrix_to_json(scaling.quantiles)}, {"sparse", scaling.sparse},
          {"least", floats_to_json(scaling.least)},         {"most", floats_to_json(scaling.most)}};
}

Scaling read_scaling(const JsonFile& file, const Json& value) {
  const auto limits = [&](const char* key) {
    return value.contains(key) ? read_floats(file, file.member(value, key)) : std::vector<float>();
  };
  return {read_choice<ScalingKind>(file, file.member(value, "kind"), kScalingNames),
          read_floats(file, file.member(value, "fill")),
          read_floats(file, file.member(value, "centre")),
          read_floats(file, file.member(value, "factor")),
          read_matrix(file, file.member(value, "quantiles")),
          file.member(value, "sparse") == true,
          limits("least"),
          limits("most")};
}

Json features_to_json(const FeatureMatrix& features) {
  return {{"rows", features.rows},
          {"columns", features.columns},
          {"values", floats_to_json(features.values)},
          {"indices", features.indices},
          {"row_starts", features.row_starts}};
}

FeatureMatrix read_features(const JsonFile& file, const Json& value) {
  Matrix<float> stored = read_matrix(file, value);
  FeatureMatrix features{stored.rows, stored.columns, std::move(stored.values),
                         read_indices<std::uint32_t>(file, file.member(value, "indices"), stored.columns),
                         read_indices<std::size_t>(file, file.member(value, "row_starts"), kMaxCells + 1)};
  located(file, value, [&] { features.validate(); });
  return features;
}

Json model_to_json(const MultiLabelModel& model) {
  model.validate();
  const MultiLabelSettings& settings = model.settings;
  Json json = training_to_json(model, "multi-label");
  json["schema"] = schema_to_json(model.schema);
  json["settings"] = {{"features", name_of(settings.features, kFeatureNames)},
                      {"edges", name_of(settings.edges, kEdgeNames)},
                      {"lambda", settings.lambda},
                      {"mu", settings.mu},
                      {"gamma", settings.gamma},
                      {"given", settings.given}};
  json["scaling"] = scaling_to_json(model.scaling);
  json["landmarks"] = features_to_json(model.landmarks);
  json["weights"] = matrix_to_json(model.weights);
  json["intercepts"] = floats_to_json(model.intercepts);
  json["majority"] = model.majority;
  json["edges"] = Json::array();
  for (const auto& [a, b, weight] : model.edges) json["edges"].push_back({a, b, weight});
  return json;
}

MultiLabelModel read_multi_label_model(const JsonFile& file, const Json& value) {
  auto model = read_training<MultiLabelModel>(file, value);
  const Json& schema = file.member(value, "schema");
  model.schema = located(file, schema, [&] { return schema_from_json(schema); });
  model.scaling = read_scaling(file, file.member(value, "scaling"));
  const Json& settings = file.member(value, "settings");
  const auto number = [&](const char* key) { return file.number(file.member(settings, key)); };
  model.settings = {read_choice<FeatureKind>(file, file.member(settings, "features"), kFeatureNames),
                    model.scaling.kind,
                    read_choice<EdgeKind>(file, file.member(settings, "edges"), kEdgeNames),
                    number("lambda"),
                    number("mu"),
                    number("gamma"),
                    number("given")};
  model.landmarks = read_features(file, file.member(value, "landmarks"));
  model.weights = read_matrix(file, file.member(value, "weights"));
  model.intercepts = read_floats(file, file.member(value, "intercepts"));
  model.majority = read_indices<Label>(file, file.member(value, "majority"), 2);
  for (const Json& edge : file.list(file.member(value, "edges"), kMaxEdges)) {
    if (file.list(edge, 3).size() != 3) file.fail(edge, "an edge is two labels and a weight");
    const auto end = [&](std::size_t k) {
      return static_cast<int>(file.index(edge[k], label_count(model.schema.targets)));
    };
    model.edges.push_back({end(0), end(1), file.number(edge[2])});
  }
  located(file, value, [&] { model.validate(); });
  return model;
}

Json model_to_json(const GraphModel& model) {
  Json json = training_to_json(model, "graph");
  json["settings"] = {{"lambda", model.lambda}, {"mu", model.mu}};
  json["node_weights"] = model.weights.node;
  json["edge_weights"] = model.weights.edge;
  json["intercept"] = model.intercept;
  json["majority"] = model.majority;
  return json;
}

GraphModel read_graph_model(const JsonFile& file, const Json& value) {
  auto model = read_training<GraphModel>(file, value);
  const Json& settings = file.member(value, "settings");
  model.lambda = file.number(file.member(settings, "lambda"));
  model.mu = file.number(file.member(settings, "mu"));
  const Json& edge_weights = file.member(value, "edge_weights");
  model.weights = {read_doubles(file, file.member(value, "node_weights")), read_doubles(file, edge_weights)};
  for (const Json& weight : edge_weights) {
    if (weight < 0) file.fail(weight, "an edge weight cannot be negative");
  }
  model.intercept = file.number(file.member(value, "intercept"));
  model.majority = static_cast<Label>(file.index(file.member(value, "majority"), 2));
  return model;
}

std::string write_model(const Model& model) {
  const Json body = std::visit([](const auto& kind) { return model_to_json(kind); }, model);
  // A line for each part, with the format first, so that the file reads well and errors have a useful line.
  std::string text =
      "{\n  \"format\": " + Json(kFormat).dump() + ",\n  \"version\": " + std::to_string(kVersion);
  for (const auto& [key, part] : body.items()) {
    text += ",\n  " + Json(key).dump() + ": " + part.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text + "\n}\n";
}

Model read_model(std::string_view json, std::string_view name) {
  const JsonFile file(json, name);
  const Json& root = file.root();
  if (!root.is_object() || !root.contains("format") || root["format"] != kFormat) {
    file.fail(root, "this is not an arcut model");
  }
  const Json& version = file.member(root, "version");
  if (file.number(version) > kVersion) {
    file.fail(version, "the model has format version " + version.dump() +
                           ", but this arcut reads only up to " + std::to_string(kVersion) +
                           "; use a newer arcut");
  }
  if (version != 1 && version != kVersion) file.fail(version, "there is no such format version");
  const Json& kind = file.member(root, "kind");
  if (kind == "multi-label") return read_multi_label_model(file, root);
  if (kind == "graph") return read_graph_model(file, root);
  if (kind == "fill") return read_fill_model(file, root);
  if (kind == "segment") return read_segment_model(file, root);
  file.fail(kind, "this is not a kind of model that this version knows");
}

}  // namespace arcut
