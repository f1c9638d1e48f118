// What each option of the library means and takes, for its checks and for the help of every interface.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "arcut/fields.hpp"

namespace arcut {

// The numbers that an option accepts.
struct Range {
  double low = 0;
  double high = std::numeric_limits<double>::max();
  bool below = false;  // whether `high` itself is refused

  // Whether the value is accepted. NaN never is.
  bool holds(double value) const { return value >= low && (below ? value < high : value <= high); }

  // The range in words, such as "from 0 to below 1".
  std::string text() const;
};

// The help and the range of one option.
struct OptionInfo {
  std::string_view name;  // of a field in any struct of options
  std::string_view help;
  Range range;            // of a number
  std::string_view task;  // empty if it holds for all
};

// Describes an option, or throws Error if there is none of that name. A `task` may have a meaning of its own
// for a name: for "graphs", "edges" is a switch.
const OptionInfo& option_info(std::string_view name, std::string_view task = "");

// Throws Error, naming the option, if the value is out of its range.
void validate_option(std::string_view name, double value);

// Calls `validate_option` for each number that is set in a struct of options.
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
