// What each option of the library means and takes, for its checks and for the help of every interface.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "arcut/fields.hpp"

namespace arcut {

struct Range {
  double low = 0;
  double high = std::numeric_limits<double>::max();
  bool below = false;  // whether `high` itself is refused

  bool holds(double value) const { return value >= low && (below ? value < high : value <= high); }

  // "from 0 to below 1"
  std::string text() const;
};

struct OptionInfo {
  std::string_view name;  // of a field in any struct of options
  std::string_view help;
  Range range;            // of a number
  std::string_view task;  // empty if it holds for all
};

// A `task` may have a meaning of its own for a name: for "graphs", "edges" is a switch.
const OptionInfo& option_info(std::string_view name, std::string_view task = "");

// These throw Error, naming the option that is out of its range.
void validate_option(std::string_view name, double value);

template <Record Options>
void validate_options(const Options& options) {
  for_each_field(options, []<class Field>(const char* name, const Field& field) {
    if constexpr (std::is_same_v<Field, std::optional<double>>) {
      if (field) validate_option(name, *field);
    } else if constexpr (std::is_arithmetic_v<Field>) {
      validate_option(name, static_cast<double>(field));
    }
  });
}

}  // namespace arcut
