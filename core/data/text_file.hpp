// What every reader needs: checked text, its lines and words, and errors that name a line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arcut {

// Views the caller's bytes.
class TextFile {
 public:
  // Drops a byte-order mark. Throws Error unless the bytes are UTF-8 text.
  TextFile(std::string_view bytes, std::string_view name);

  std::string_view text() const { return text_; }
  const std::string& name() const { return name_; }

  // Counts from the start, so that readers need not keep count.
  std::size_t line_of(const char* place) const;

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail(const char* place, const std::string& cause) const;

  // `things` is a plural. `place` may be null.
  void check_limit(const char* place, std::uint64_t count, std::size_t limit, std::string_view things) const;

 private:
  std::string_view text_;
  std::string name_;
};

// Lines may end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<std::string_view> next();
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

constexpr bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

constexpr bool is_small(char c) {
  return c >= 'a' && c <= 'z';
}

constexpr bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}

inline const char* end_of(std::string_view text) {
  return text.data() + text.size();
}

inline std::string_view between(const char* first, const char* last) {
  return {first, static_cast<std::size_t>(last - first)};
}

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Without the two characters of `pair`, if they stand at its ends.
inline std::string_view unwrapped(std::string_view text, std::string_view pair) {
  const bool wrapped = text.size() >= 2 && text.front() == pair[0] && text.back() == pair[1];
  return wrapped ? text.substr(1, text.size() - 2) : text;
}

// Removes the next run of non-blanks from `text` and returns it; empty at the end.
inline std::string_view take_word(std::string_view& text) {
  std::size_t first = 0;
  while (first < text.size() && is_blank(text[first])) ++first;
  std::size_t last = first;
  while (last < text.size() && !is_blank(text[last])) ++last;
  const std::string_view word = text.substr(first, last - first);
  text.remove_prefix(last);
  return word;
}

}  // namespace arcut
