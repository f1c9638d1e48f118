// Copies between C++ values and plain JavaScript ones. A struct's ARCUT_FIELDS serve both directions, and
// a field that JavaScript leaves out keeps its default.
#pragma once

#include <emscripten/val.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut::js {

using emscripten::val;

// A JavaScript value and where it came from, so that a message can say "game.edges[3][0]".
struct Input {
  val value;
  const Input* parent = nullptr;
  const char* key = nullptr;  // null for an array's element
  std::size_t index = 0;

  [[noreturn]] void refuse(const std::string& cause) const;
  bool absent() const;
  Input field(const char* name) const;
  Input element(std::size_t position) const;

  // Runs one of the checks in wasm/src/checks.ts and returns the value as that check tidied it.
  val checked(const char* check, const val& detail = val::undefined()) const;
  // The same, for reading on: the tidied value keeps this one's path.
  Input tidied(const char* check, const val& detail = val::undefined()) const;

  double number() const;
  double integer(double lowest, double highest) const;
  bool boolean() const;
  std::string text() const;
  char character() const;
  std::size_t choice(std::span<const std::string_view> names) const;
  void allow_only(const char* fields) const;
};

// `name` is the C++ member's, and becomes camelCase. A null name appends to an array.
void put(val& target, const char* name, const val& value);

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, char>;

// A view of wasm memory, which dies when that grows: use it at once.
template <Number T>
val view(const std::vector<T>& numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

// Numbers, flags, text and choices. Every other kind of value has a specialisation.
template <class T>
struct Convert {
  static val write(const T& value) {
    if constexpr (Number<T>) {
      return val{static_cast<double>(value)};
    } else if constexpr (std::is_enum_v<T>) {
      return val{std::string(name_of(value))};
    } else if constexpr (std::is_same_v<T, char>) {
      return val{std::string(1, value)};
    } else {
      return val{value};
    }
  }

  static void read(const Input& input, T& value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(input.number());
    } else if constexpr (Number<T>) {
      value = static_cast<T>(input.integer(Limits::min(), static_cast<double>(Limits::max())));
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(input.choice(names_of(value)));
    } else if constexpr (std::is_same_v<T, bool>) {
      value = input.boolean();
    } else if constexpr (std::is_same_v<T, char>) {
      value = input.character();
    } else {
      value = input.text();
    }
  }
};

template <class T>
val to_js(const T& value) {
  return Convert<T>::write(value);
}

template <class T>
void from_js(const Input& input, T& value) {
  Convert<T>::read(input, value);
}

struct Property {
  template <class T>
  Property(const char* own_name, const T& member) : name(own_name), value(to_js(member)) {}

  const char* name;
  val value;
};

// A result that no struct of the core describes: object({{"labels", labels}, {"trace", trace}}).
val object(std::initializer_list<Property> properties);

template <class T>
struct Convert<std::optional<T>> {
  static val write(const std::optional<T>& value) { return value ? to_js(*value) : val::undefined(); }
  static void read(const Input& input, std::optional<T>& value) { from_js(input, value.emplace()); }
};

template <class... Kinds>
struct Convert<std::variant<Kinds...>> {
  static val write(const std::variant<Kinds...>& value) {
    return std::visit([](const auto& held) { return to_js(held); }, value);
  }
};

template <Number T>
struct Convert<std::vector<T>> {
  static val write(const std::vector<T>& numbers) { return view(numbers).template call<val>("slice"); }
  static void read(const Input& input, std::vector<T>& numbers) {
    const Input typed{input.checked("numbers", view(numbers))};
    numbers.resize(typed.value["length"].as<std::size_t>());
    view(numbers).template call<void>("set", typed.value);
  }
};

template <class Items>
struct ConvertItems {
  static val write(const Items& items) {
    val array = val::array();
    for (const auto& item : items) put(array, nullptr, to_js(item));
    return array;
  }
  static void read(const Input& input, Items& items) {
    if constexpr (requires { items.resize(0); })
      items.resize(input.checked("array")["length"].as<std::size_t>());
    input.checked("array", to_js(items.size()));
    for (std::size_t i = 0; i < items.size(); ++i) from_js(input.element(i), items[i]);
  }
};

template <class T>
struct Convert<std::vector<T>> : ConvertItems<std::vector<T>> {};

template <class T, std::size_t kSize>
struct Convert<std::array<T, kSize>> : ConvertItems<std::array<T, kSize>> {};

template <Record T>
std::size_t member_count() {
  std::size_t count = 0;
  T record;
  for_each_field(record, [&](const char*, auto&) { ++count; });
  return count;
}

template <Record T>
struct ConvertRecord {
  static constexpr bool kPositional = Tuple<T>;

  static val write(const T& record) {
    val result = kPositional ? val::array() : val::object();
    for_each_field(record, [&](const char* name, const auto& member) {
      put(result, kPositional ? nullptr : name, to_js(member));
    });
    return result;
  }

  static void read(const Input& input, T& record) {
    if constexpr (kPositional) {
      input.checked("array", to_js(member_count<T>()));
      std::size_t position = 0;
      for_each_field(record, [&](const char*, auto& member) { from_js(input.element(position++), member); });
    } else {
      input.allow_only(T::kFields);
      for_each_field(record, [&](const char* name, auto& member) {
        if (const Input field = input.field(name); !field.absent()) from_js(field, member);
      });
    }
  }
};

template <Record T>
struct Convert<T> : ConvertRecord<T> {};

// The only lists of tuples are edges and arcs. A graph has millions, so they cross as one typed array.
template <Record T>
requires Tuple<T>
struct Convert<std::vector<T>> {
  static val write(const std::vector<T>& tuples) {
    std::vector<double> flat;
    for (const T& tuple : tuples) {
      for_each_field(tuple, [&](const char*, auto member) { flat.push_back(member); });
    }
    return Input{view(flat)}.checked("splitTuples", to_js(member_count<T>()));
  }

  static void read(const Input& input, std::vector<T>& tuples) {
    std::vector<double> flat;
    from_js(input.tidied("flatTuples", to_js(member_count<T>())), flat);
    tuples.resize(flat.size() / member_count<T>());
    const double* next = flat.data();
    for (T& tuple : tuples) {
      bool fits = false;
      tuple.visit_fields([&](auto&... members) noexcept { fits = (assign(members, *next++) && ...); });
      if (!fits) input.checked("edges", to_js(member_count<T>()));  // throws, and names the fault
    }
  }

  template <class Member>
  [[gnu::always_inline]] static bool assign(Member& member, double number) {
    if (std::is_floating_point_v<Member> || __builtin_fabs(number) < 0x1p31)
      member = static_cast<Member>(number);
    return member == number;
  }
};

}  // namespace arcut::js
