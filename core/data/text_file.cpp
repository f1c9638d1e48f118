#include "data/text_file.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>

#include "arcut/error.hpp"

namespace arcut {
namespace {

// Most data is ASCII throughout, and whole blocks of that are passed at the speed of memory.
std::string_view after_ascii(std::string_view text) {
  constexpr std::size_t kBlock = 1024;
  while (text.size() >= kBlock) {
    unsigned char bits = 0;
    for (std::size_t i = 0; i < kBlock; ++i) bits |= static_cast<unsigned char>(text[i]);
    if (bits >= 0x80) break;
    text.remove_prefix(kBlock);
  }
  return text;
}

}  // namespace

TextFile::TextFile(std::string_view bytes, std::string_view name) : text_(bytes), name_(name) {
  if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  if (text_.starts_with("PK\x03\x04") || text_.starts_with("\x1F\x8B")) {
    fail("this is a workbook or a compressed file; save it as CSV, or unpack it");
  }
  const std::string_view rest = after_ascii(text_);
  const char* bad = utf8::find_invalid(rest.data(), end_of(rest));
  if (const std::size_t nul = text_.find('\0'); nul != std::string_view::npos)
    bad = std::min(bad, &text_[nul]);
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
  // Searching by windows keeps a file that has only one kind of line end linear.
  constexpr std::size_t kWindow = 512;
  std::size_t length = rest_.size();
  for (std::size_t from = 0; from < rest_.size(); from += kWindow) {
    const std::string_view window = rest_.substr(from, kWindow);
    const std::size_t feed = window.find('\n');
    const std::size_t found = std::min(feed, window.substr(0, feed).find('\r'));
    if (found == std::string_view::npos) continue;
    length = from + found;
    break;
  }
  const std::string_view line = rest_.substr(0, length);
  rest_.remove_prefix(length);
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  return line;
}

}  // namespace arcut
