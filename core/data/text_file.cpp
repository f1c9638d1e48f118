#include "data/text_file.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

#include "arcut/data/table.hpp"
#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/bytes.hpp"

namespace arcut {
namespace {

constexpr std::string_view kPacked = "a compressed file; unpack it";

// How the files start that are most often taken for text.
constexpr std::array<std::array<std::string_view, 2>, 9> kSignatures = {{
    {"PK\x03\x04", "a workbook or a zip file; save it as CSV, or unpack it"},
    {"\xD0\xCF\x11\xE0", "a workbook; save it as CSV"},
    {"PAR1\x15", "a Parquet file; save it as CSV"},
    {"\x93NUMPY", "a NumPy file; save it as CSV"},
    {"\x1F\x8B", kPacked},
    {"BZh", kPacked},
    {"\3757zXZ", kPacked},
    {"7z\xBC\xAF", kPacked},
    {"\x28\xB5\x2F\xFD", kPacked},
}};

}  // namespace

std::size_t utf8_length(std::string_view bytes) {
  // Most data is ASCII throughout, which is passed at the speed of memory.
  const std::size_t ascii =
      length_before(bytes, [](auto letters) { return (letters == 0) | (letters > 0x7F); });
  const char* bad = utf8::find_invalid(bytes.data() + ascii, end_of(bytes));
  return std::min(between(bytes.data(), bad).size(), bytes.find('\0', ascii));
}

TextFile::TextFile(std::string_view bytes, std::string_view name) : text_(bytes), name_(name) {
  if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  const std::size_t sound = utf8_length(text_);
  if (sound == text_.size()) return;
  for (const auto& [signature, kind] : kSignatures) {
    if (text_.starts_with(signature)) fail("this is " + std::string(kind));
  }
  fail(&text_[sound], "this is not UTF-8 text; save it as UTF-8, or name its encoding with " +
                          option("encoding") + " (Excel writes windows-1252 or utf-16)");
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
