#include "data/number_text.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace arcut {
namespace {

// Emscripten 3.1.6 has no std::to_chars for floating point, so this borrows the JSON library's.
template <class Real>
void append(std::string& text, Real number, char decimal) {
  std::array<char, 64> buffer{};
  char* const end = nlohmann::detail::to_chars(buffer.data(), buffer.data() + buffer.size(), number);
  std::string_view digits(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  std::replace(buffer.data(), end, '.', decimal);
  text += digits;
}

}  // namespace

void append_number(std::string& text, double number, char decimal) {
  append(text, number, decimal);
}

void append_number(std::string& text, float number) {
  append(text, number, '.');
}

}  // namespace arcut
