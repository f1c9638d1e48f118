// Copies between C++ values and plain JavaScript ones. A struct's ARCUT_FIELDS serve both directions, and
// a field that JavaScript leaves out keeps its default.
#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <memory>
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

  std::size_t length() const;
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

template <class T>
struct Convert;

template <class T>
val to_js(const T& value) {
  return Convert<T>::write(value);
}

template <class T>
void from_js(const Input& input, T& value) {
  Convert<T>::read(input, value);
}

template <Number T>
struct Convert<T> {
  static val write(T number) { return val{static_cast<double>(number)}; }
  static void read(const Input& input, T& number) {
    using Limits = std::numeric_limits<T>;
    if constexpr (Limits::is_integer) {
      number = static_cast<T>(input.integer(Limits::min(), static_cast<double>(Limits::max())));
    } else {
      number = static_cast<T>(input.number());
    }
  }
};

template <>
struct Convert<val> {
  static val write(const val& value) { return value; }
};

template <>
struct Convert<bool> {
  static val write(bool flag) { return val(flag); }
  static void read(const Input& input, bool& flag) { flag = input.boolean(); }
};

template <>
struct Convert<char> {
  static val write(char character) { return val(std::string(1, character)); }
  static void read(const Input& input, char& character) { character = input.character(); }
};

template <>
struct Convert<std::string> {
  static val write(const std::string& text) { return val(text); }
  static void read(const Input& input, std::string& text) { text = input.text(); }
};

template <class T>
requires std::is_enum_v<T>
struct Convert<T> {
  static val write(T choice) { return val{std::string(name_of(choice))}; }
  static void read(const Input& input, T& choice) { choice = static_cast<T>(input.choice(names_of(choice))); }
};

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
    if constexpr (requires { items.resize(0); }) items.resize(input.length());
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

// The numbers of a list of tuples, however it was given.
class FlatTuples {
 public:
  FlatTuples(const Input& input, std::size_t width);

  std::size_t size() const { return size_; }
  Input tuple(std::size_t position) const;

  // Copies one column into the same member of each struct in an array. Returns the index of the first tuple
  // whose number does not fit that member, or size() if all fit.
  template <class Member>
  std::size_t copy_column(std::size_t column, Member* first, std::size_t stride) const {
    auto* const bytes = reinterpret_cast<std::byte*>(first);
    const double* const numbers = numbers_.get() + column;
    for (std::size_t row = 0; row < size_; ++row) {
      const double number = numbers[row * width_];
      if (std::is_integral_v<Member> && !(__builtin_fabs(number) < 0x1p31)) return row;
      const auto member = static_cast<Member>(number);
      if (member != number) return row;
      *reinterpret_cast<Member*>(bytes + row * stride) = member;
    }
    return size_;
  }

 private:
  const Input& input_;
  std::size_t width_;
  std::size_t size_ = 0;
  val joined_ = val::undefined();
  std::unique_ptr<double[]> numbers_;
};

// A graph has millions of edges, so tuples of numbers cross as one typed array.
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
    const FlatTuples flat(input, member_count<T>());
    tuples.resize(flat.size());
    if (tuples.empty()) return;
    std::size_t column = 0;
    std::size_t faulty = tuples.size();
    for_each_field(tuples.front(), [&](const char*, auto& member) {
      faulty = std::min(faulty, flat.copy_column(column++, &member, sizeof(T)));
    });
    if (faulty < tuples.size()) from_js(flat.tuple(faulty), tuples[faulty]);  // names the fault
  }
};

}  // namespace arcut::js
