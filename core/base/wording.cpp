#include "base/wording.hpp"

#include <algorithm>

#include "arcut/error.hpp"

namespace arcut {

std::string cite(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string result = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool starts_character = (byte & 0xC0U) != 0x80U;
    if (result.size() > kLongest && starts_character) return result + "...\"";
    result += byte < 0x20 || byte == 0x7F ? ' ' : c;
  }
  return result + '"';
}

std::string cite_some(const std::vector<std::string>& texts) {
  const std::size_t shown = std::min<std::size_t>(texts.size(), 5);
  std::string result;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) result += i + 1 == texts.size() ? " and " : ", ";
    result += cite(texts[i]);
  }
  if (shown < texts.size()) result += " and " + std::to_string(texts.size() - shown) + " more";
  return result;
}

std::string option(std::string_view name, std::string_view value) {
  return "option " + cite(name) + (value.empty() ? "" : " set to " + std::string(value));
}

void require_fit(bool fits, const char* part) {
  if (!fits) throw Error(std::string("the model is damaged: its ") + part + " do not fit the rest");
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace arcut
