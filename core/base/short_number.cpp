// In a file of its own, so that the small WebAssembly modules can replace it and leave printf out.
#include <array>
#include <cstdio>

#include "base/wording.hpp"

namespace arcut {

std::string short_number(double number) {
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%g", number);
  return {digits.data(), static_cast<std::size_t>(length)};
}

}  // namespace arcut
