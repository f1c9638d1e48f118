// The parts of the model format, for each kind of model to be written and read with.
#pragma once

#include <algorithm>
#include <span>

#include "arcut/tasks/model.hpp"
#include "arcut/error.hpp"
#include "data/json_file.hpp"

namespace arcut {

// Runs a step that throws the bare cause, and gives the cause its place in the file.
template <class Step>
auto located(const JsonFile& file, const JsonFile::Value& value, const Step& step) {
  try {
    return step();
  } catch (const Error& error) {
    file.fail(value, error.what());
  }
}

template <class Enum>
std::string name_of(Enum value, std::span<const std::string_view> names) {
  return std::string{names[static_cast<std::size_t>(value)]};
}

nlohmann::json convergence_to_json(const Convergence& run);
Convergence read_convergence(const JsonFile& file, const JsonFile::Value& run);

// With the fewest digits that read back as the same floats.
nlohmann::json floats_to_json(std::span<const float> values);
std::vector<float> read_floats(const JsonFile& file, const JsonFile::Value& list);
std::vector<double> read_doubles(const JsonFile& file, const JsonFile::Value& list);

template <class Enum>
Enum read_choice(const JsonFile& file, const JsonFile::Value& value,
                 std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), value.is_string() ? value.get<std::string>() : "");
  if (found == names.end()) file.fail(value, "this is not a choice that this version knows");
  return static_cast<Enum>(found - names.begin());
}

nlohmann::json scaling_to_json(const Scaling& scaling);
Scaling read_scaling(const JsonFile& file, const JsonFile::Value& value);

nlohmann::json features_to_json(const FeatureMatrix& features);
FeatureMatrix read_features(const JsonFile& file, const JsonFile::Value& value);

// Each sets "kind", but not the format's name and version.
nlohmann::json model_to_json(const MultiLabelModel& model);
nlohmann::json model_to_json(const GraphModel& model);
nlohmann::json model_to_json(const FillModel& model);
nlohmann::json model_to_json(const SegmentModel& model);
MultiLabelModel read_multi_label_model(const JsonFile& file, const JsonFile::Value& value);
GraphModel read_graph_model(const JsonFile& file, const JsonFile::Value& value);
FillModel read_fill_model(const JsonFile& file, const JsonFile::Value& value);
SegmentModel read_segment_model(const JsonFile& file, const JsonFile::Value& value);

}  // namespace arcut
