#include "data/text_file.hpp"

#include <utf8.h>

#include <algorithm>

#include "arcut/error.hpp"
#include "data/bytes.hpp"

namespace arcut {

TextFile::TextFile(std::string_view bytes, std::string_view name) : text_(bytes), name_(name) {
  if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  if (text_.starts_with("PK\x03\x04") || text_.starts_with("\x1F\x8B")) {
    fail("this is a workbook or a compressed file; save it as CSV, or unpack it");
  }
  // Most data is ASCII throughout, which is passed at the speed of memory.
  const std::string_view rest =
      text_.substr(length_before(text_, [](auto letters) { return (letters == 0) | (letters > 0x7F); }));
  const char* bad = utf8::find_invalid(rest.data(), end_of(rest));
  if (const std::size_t nul = rest.find('\0'); nul != std::string_view::npos) bad = std::min(bad, &rest[nul]);
  if (bad != end_of(text_)) {
    fail(bad,
         std::string(*bad == '\0' ? "a zero byte shows that this" : "this") +
             " is not UTF-8 text; name its encoding with --encoding (Excel writes windows-1252 or utf-16)");
  }
}

std::size_t TextFile::line_of(const char* place) const {
  std::size_t line = 1;
  for (const char* c = text_.data(); c < place; ++c) {
    if (*c == '\n' || (*c == '\r' && (c + 1 == end_of(text_) || c[1] != '\n'))) ++line;
  }
  return line;
}

void TextFile::fail(const std::string& cause) const {
  throw Error(name_ + ": " + cause);
}

void TextFile::fail(const char* place, const std::string& cause) const {
  if (place == nullptr) fail(cause);
  throw Error(name_ + ":" + std::to_string(line_of(place)) + ": " + cause);
}

void TextFile::check_limit(const char* place, std::uint64_t count, std::size_t limit,
                           std::string_view things) const {
  if (count > limit)
    fail(place, "too many " + std::string(things) + ": the limit is " + std::to_string(limit));
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::size_t length = length_before(rest_, kAnyOf<'\n', '\r'>);
  const std::string_view line = rest_.substr(0, length);
  rest_.remove_prefix(length);
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  return line;
}

}  // namespace arcut
