#pragma once

#include <string>
#include <utility>
#include <vector>

namespace arcut {

// A sentence for the user on what was decided for them.
struct Note : std::string {
  // A plain string converts to a note that is no warning.
  // NOLINTNEXTLINE(google-explicit-constructor)
  Note(std::string text, bool is_warning = false) : std::string(std::move(text)), warning(is_warning) {}

  bool warning;  // a row, a label or a feature was lost, so it must not be hidden
};

// In the order in which they were made.
using Notes = std::vector<Note>;

}  // namespace arcut
