// Options from Python values and results to them, by the structs' ARCUT_FIELDS.
#pragma once

#include <pybind11/stl.h>

#include <optional>

#include "arcut/game/game.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/options.hpp"
#include "arrays.hpp"

namespace arcut::python {

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

inline std::string python_name(const std::string& field) {
  if (field == "max_iterations") return "max_passes";  // as the command calls it
  return field == "lambda" ? "lambda_" : field;
}

// A struct becomes a dict, numbers an array, and a choice its name.
template <class T>
py::object to_python(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return py::cast(name_of(value));
  } else if constexpr (kIsOptional<T>) {
    return value ? to_python(*value) : py::none();
  } else if constexpr (requires { value.rows; }) {
    return value.values.empty() ? py::none() : to_array(value);
  } else if constexpr (Record<T>) {
    py::dict fields;
    for_each_field(value, [&](const char* name, const auto& field) {
      fields[py::str(python_name(name))] = to_python(field);
    });
    return fields;
  } else if constexpr (std::is_same_v<T, std::vector<Edge>>) {
    std::vector<double> numbers;  // there may be millions of edges, so they cross as one array
    for (const auto& [a, b, weight] : value) numbers.insert(numbers.end(), {1.0 * a, 1.0 * b, weight});
    return to_array(numbers);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return py::str(value);
  } else if constexpr (requires { requires std::is_arithmetic_v<typename T::value_type>; }) {
    return to_array(value);
  } else if constexpr (requires { value.begin(); }) {
    py::list items;
    for (const auto& item : value) items.append(to_python(item));
    return items;
  } else {
    return py::cast(value);
  }
}

template <class T>
void read_option(py::handle given, const std::string& name, T& option) {
  if constexpr (kIsOptional<T>) {
    if (!given.is_none()) read_option(given, name, option.emplace());
  } else if constexpr (std::is_enum_v<T>) {
    const auto names = names_of(option);
    const auto found = std::find(names.begin(), names.end(), std::string(py::str(given)));
    if (given.is_none() || found == names.end())
      throw Error{name + " must be one of " + std::string(py::repr(py::cast(names)))};
    option = static_cast<T>(found - names.begin());
  } else if constexpr (std::is_same_v<T, Matrix<float>>) {
    if (!given.is_none()) option = Array<float>(given, name).matrix();
  } else if constexpr (requires { option.reserve(0); }) {
    option = optional_vector<typename T::value_type>(given, name.c_str());
  } else if constexpr (std::is_same_v<T, LabelNoise>) {
    auto listed = py::reinterpret_borrow<py::object>(given);
    // A model's settings have the two rates by name.
    if (py::isinstance<py::dict>(given)) listed = py::make_tuple(given["missed"], given["false_alarm"]);
    const Array<double> rates(listed, name);
    if (rates.values().empty() || rates.values().size() > 2) throw Error(name + " must be a rate, or two");
    option = {rates.values().front(), rates.values().back()};
  } else {
    try {
      option = given.cast<T>();
    } catch (const py::cast_error&) {
      throw Error(name + " cannot be " + std::string(py::repr(given)));
    }
  }
}

// `given` has an entry for each field.
template <Record Options>
Options read_options(const py::dict& given) {
  Options options;
  for_each_field(options, [&](const char* field, auto& option) {
    const std::string name = python_name(field);
    read_option(given[py::str(name)], name, option);
  });
  return options;
}

}  // namespace arcut::python
