// A reader may refuse its input with Error. Any other exception, sanitizer report or broken promise is a
// fault.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "arcut/error.hpp"

namespace arcut {

// Each program defines this.
void fuzz(std::string_view text);

inline void promise(bool kept) {
  if (!kept) std::abort();
}

template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace arcut
