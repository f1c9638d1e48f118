// Any struct that has ARCUT_FIELDS, to and from JSON. A field that is empty is left out. A missing
// feature value, NaN, is null, and nothing else may be.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "arcut/error.hpp"
#include "arcut/fields.hpp"
#include "arcut/limits.hpp"
#include "arcut/matrix.hpp"
#include "base/wording.hpp"
#include "data/json_file.hpp"
#include "data/numbers.hpp"

namespace arcut {

template <class T>
concept Optional = requires(T value) {
  value.has_value();
};

template <class T>
bool is_left_out(const T& value) {
  if constexpr (Optional<T>) {
    return !value.has_value();
  } else if constexpr (requires { value.empty(); }) {
    return value.empty();
  }
  return false;
}

template <class T>
void append_json(std::string& text, const T& value);

// "name":value for each field, with `before` in front of each and commas between.
template <Record T>
void append_fields(std::string& text, const T& record, std::string_view before = "") {
  const char* comma = "";
  for_each_field(record, [&](const char* name, const auto& field) {
    if (!Tuple<T> && is_left_out(field)) return;
    text.append(comma).append(before);
    if (!Tuple<T>) text.append("\"").append(name).append(before.empty() ? "\":" : "\": ");
    append_json(text, field);
    comma = ",";
  });
}

template <class T>
void append_json(std::string& text, const T& value) {
  if constexpr (Record<T>) {
    text += Tuple<T> ? '[' : '{';
    append_fields(text, value);
    text += Tuple<T> ? ']' : '}';
  } else if constexpr (Optional<T>) {
    append_json(text, value.value());
  } else if constexpr (std::is_enum_v<T>) {
    text += json_string(name_of(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    text += json_string(value);
  } else if constexpr (std::is_same_v<T, char>) {
    text += json_string({&value, 1});
  } else if constexpr (std::is_same_v<T, bool>) {
    text += value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    text += std::to_string(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    if (std::isinf(value)) throw Error("the model holds a number that is not finite");
    if (std::isnan(value)) text += "null";
    if (std::isfinite(value)) append_number(text, value);
  } else {
    text += '[';
    for (const auto& item : value) {
      if (&item != value.data()) text += ',';
      append_json(text, item);
    }
    text += ']';
  }
}

class RecordReader {
 public:
  using Value = JsonFile::Value;

  // With `older`, the file is from before some fields were added, and those keep their defaults.
  RecordReader(const JsonFile& file, bool older) : file_(file), older_(older) {}

  template <class T>
  void read(const Value& json, T& value) const {
    if constexpr (Tuple<T>) {
      read_tuple(json, value);
    } else if constexpr (Record<T>) {
      read_object(json, value);
    } else if constexpr (Optional<T>) {
      value = typename T::value_type();
      read(json, *value);
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(file_.choice(json, names_of(T())));
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = file_.text(json);
    } else if constexpr (std::is_same_v<T, char>) {
      value = file_.text(json)[0];
    } else if constexpr (std::is_same_v<T, bool>) {
      value = file_.flag(json);
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(file_.whole(json, std::numeric_limits<T>::min(),
                                         static_cast<double>(std::numeric_limits<T>::max())));
    } else if constexpr (std::is_floating_point_v<T>) {
      const bool missing = json.is_null() && in_table_rows_ && std::is_same_v<T, float>;
      value = missing ? std::numeric_limits<T>::quiet_NaN() : static_cast<T>(file_.number(json));
      if (std::isinf(value)) file_.fail(json, "this number is too large");
    } else {
      const Value::array_t& items = file_.list(json, kMaxCells);
      value.resize(items.size());
      for (std::size_t k = 0; k < items.size(); ++k) read(items[k], value[k]);
    }
  }

 private:
  template <class T>
  void read_tuple(const Value& json, T& tuple) const {
    const Value::array_t& items = file_.list(json, kMaxCells);
    std::size_t count = 0;
    for_each_field(tuple, [&](const char* /*name*/, auto& field) {
      if (count < items.size()) read(items[count], field);
      ++count;
    });
    if (count != items.size()) file_.fail(json, std::string("expected [") + T::kFields + "]");
  }

  template <class T>
  void read_object(const Value& json, T& record) const {
    std::vector<std::string_view> keys;
    for_each_field(record, [&](const char* name, auto& /*field*/) { keys.emplace_back(name); });
    file_.require_object(json, keys);
    for_each_field(record, [&]<class Field>(const char* name, Field& field) {
      if (const auto member = json.find(name); member != json.end()) {
        if (member->is_null() && older_ && Optional<Field>) return;
        if (member->is_null()) file_.fail(*member, "this cannot be null");
        RecordReader inner = *this;
        if constexpr (std::is_same_v<Field, FeatureMatrix>)
          inner.in_table_rows_ = std::string_view(name) == "rows";
        inner.read(*member, field);
      } else if (!older_) {
        field = Field();
        if (!is_left_out(field)) file_.fail(json, cite(name) + " is missing");
      }
    });
  }

  const JsonFile& file_;
  bool older_;
  bool in_table_rows_ = false;  // which a fill model keeps, with their missing values
};

}  // namespace arcut
