// A struct lists its fields once, with ARCUT_FIELDS, and an enumeration its names, with names_of. Model
// files, the bindings and the command's options are all made from those lists.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "arcut/parallel.hpp"

// Goes last in a struct, and names all of its members in order. Only `parallel` may be left off the end.
#define ARCUT_FIELDS(...)                              \
  static constexpr const char* kFields = #__VA_ARGS__; \
  template <class Visit>                               \
  void visit_fields(const Visit& visit) {              \
    visit(__VA_ARGS__);                                \
  }                                                    \
  template <class Visit>                               \
  void visit_fields(const Visit& visit) const {        \
    visit(__VA_ARGS__);                                \
  }

// The same for a struct that is written as an array, as an edge is.
#define ARCUT_TUPLE(...)                 \
  static constexpr bool kIsTuple = true; \
  ARCUT_FIELDS(__VA_ARGS__)

namespace arcut {

// A struct that has ARCUT_FIELDS.
template <class T>
concept Record = requires {
  T::kFields;
};

// A struct that has ARCUT_TUPLE.
template <class T>
concept Tuple = requires {
  T::kIsTuple;
};

// The name of an enumeration's value, as options and model files spell it.
template <class Choice>
std::string_view name_of(Choice choice) {
  return names_of(choice).at(static_cast<std::size_t>(choice));
}

namespace fields {

// "a, b" as "a\0\0b\0", so that each name is a C string with an address of its own.
template <Record T>
inline constexpr auto kNames = [] {
  constexpr std::string_view kList = T::kFields;
  std::array<char, kList.size() + 2> names{};
  for (std::size_t k = 0; k < kList.size(); ++k)
    names[k] = kList[k] == ',' || kList[k] == ' ' ? '\0' : kList[k];
  return names;
}();

struct Unlisted {
  template <class T>
  requires(!std::is_same_v<T, ParallelFor>) operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class T, class... Listed>
concept HasMore = std::is_aggregate_v<T> && !requires(Listed... listed, ParallelFor parallel) {
  T{listed..., parallel};
}
&&requires(Listed... listed) {
  T{listed..., Unlisted()};
};

}  // namespace fields

// Calls visit(name, field) for each field.
template <Record T, class Visit>
void for_each_field(T& record, const Visit& visit) {
  using Plain = std::remove_const_t<T>;
  record.visit_fields([&](auto&... listed) {
    static_assert(!fields::HasMore<Plain, std::remove_cvref_t<decltype(listed)>...>,
                  "ARCUT_FIELDS lacks a member");
    const char* name = fields::kNames<Plain>.data();
    const auto next = [&](auto& field) {
      visit(name, field);
      name += std::string_view(name).size() + 1;
      name += *name == '\0' ? 1 : 0;
    };
    (next(listed), ...);
  });
}

}  // namespace arcut
