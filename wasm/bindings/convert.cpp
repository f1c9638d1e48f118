#include "convert.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "arcut/error.hpp"

namespace arcut::js {
namespace {

constexpr double kLargestExactInteger = 0x1p53 - 1;

std::string camel_case(std::string_view name) {
  std::string result;
  bool capital = false;
  for (const char letter : name) {
    if (letter != '_') result += capital ? static_cast<char>(letter - 'a' + 'A') : letter;
    capital = letter == '_';
  }
  return result;
}

// Names are string literals, so their addresses identify them.
val js_name(const char* name) {
  static val names = val::object();
  const auto address = reinterpret_cast<std::uintptr_t>(name);
  if (val known = names[address]; !known.isUndefined()) return known;
  names.set(address, camel_case(name));
  return names[address];
}

std::string path(const Input& input) {
  const std::string above = input.parent != nullptr ? path(*input.parent) : "";
  if (input.key == nullptr) return above + "[" + std::to_string(input.index) + "]";
  return (above.empty() ? "" : above + ".") + camel_case(input.key);
}

}  // namespace

void put(val& target, const char* name, const val& value) {
  if (name == nullptr) {
    target.call<void>("push", value);
  } else {
    target.set(js_name(name), value);
  }
}

val object(std::initializer_list<Property> properties) {
  val result = val::object();
  for (const Property& property : properties) put(result, property.name, property.value);
  return result;
}

void Input::refuse(const std::string& cause) const {
  throw Error(path(*this) + cause);
}

bool Input::absent() const {
  return value.isUndefined() || value.isNull();
}

Input Input::field(const char* name) const {
  return {value[js_name(name)], this, name};
}

Input Input::element(std::size_t position) const {
  return {value[position], this, nullptr, position};
}

val Input::checked(const char* check, const val& detail) const {
  static const val checks = val::module_property("checks");
  val outcome = checks[js_name(check)](value, detail);
  if (outcome.isString()) refuse(outcome.as<std::string>());
  return outcome;
}

Input Input::tidied(const char* check, const val& detail) const {
  return {checked(check, detail), parent, key, index};
}

double Input::number() const {
  if (value.isNumber()) {
    if (const auto result = value.as<double>(); !std::isnan(result)) return result;
  }
  refuse(" must be a number");
}

double Input::integer(double lowest, double highest) const {
  const double result = number();
  highest = std::min(highest, kLargestExactInteger);
  if (result != std::floor(result) || result < lowest || result > highest) {
    refuse(" must be a whole number from " + std::to_string(static_cast<std::int64_t>(lowest)) + " to " +
           std::to_string(static_cast<std::int64_t>(highest)));
  }
  return result;
}

bool Input::boolean() const {
  if (!value.isTrue() && !value.isFalse()) refuse(" must be true or false");
  return value.isTrue();
}

std::string Input::text() const {
  const val bytes = checked("text");
  std::string result(bytes["length"].as<std::size_t>(), '\0');
  val(emscripten::typed_memory_view(result.size(), result.data())).call<void>("set", bytes);
  return result;
}

char Input::character() const {
  const std::string result = text();
  if (result.size() != 1) refuse(" must be one ASCII character");
  return result[0];
}

std::size_t Input::choice(std::span<const std::string_view> names) const {
  val choices = val::array();
  for (const std::string_view name : names) put(choices, nullptr, val(std::string(name)));
  return checked("choice", choices).as<std::size_t>();
}

void Input::allow_only(const char* fields) const {
  checked("object", js_name(fields));
}

}  // namespace arcut::js
