// Pieces of messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "arcut/notes.hpp"

namespace arcut {

// A user's text in quotes, cut short, and without characters that would steer a terminal.
std::string cite(std::string_view text);

// "a", "b" and 7 more
std::string cite_some(const std::vector<std::string>& texts);

// option "missing", or option "missing" set to -1. Each interface spells that as its users type it.
std::string option(std::string_view name, std::string_view value = "");

inline Note warning(std::string text) {
  return {std::move(text), /*is_warning=*/true};
}

// Throws Error, saying that a model is damaged in this part, unless it `fits`.
void require_fit(bool fits, const char* part);

inline constexpr const char* kNegativeEdgeFeature =
    "an edge feature cannot be negative: it could make the edge's weight negative, and then the best "
    "labelling would not be a minimum cut";

// To six digits.
std::string short_number(double number);

// 1 row, 2 rows
std::string counted(std::size_t count, std::string_view noun);

}  // namespace arcut
