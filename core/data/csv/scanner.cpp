#include "data/csv/scanner.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace arcut {
namespace {

static_assert(std::endian::native == std::endian::little, "a word's first byte must be its lowest");

std::uint64_t word_at(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Sets the top bit of each byte of `word` that equals `byte`, and no other bit.
std::uint64_t bytes_equal(std::uint64_t word, char byte) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  constexpr std::uint64_t kLow = kOnes * 0x7F;
  const std::uint64_t difference = word ^ (kOnes * static_cast<unsigned char>(byte));
  return ~(((difference & kLow) + kLow) | difference | kLow);
}

std::string undouble_quotes(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) result += text[i];
  return result;
}

}  // namespace

bool CsvScanner::next(Row& row, std::vector<std::string_view>* raw) {
  after_gap_ = false;
  open_quote_ = nullptr;
  while (!rest_.empty()) {
    row.reset(rest_.data());
    Lines lines(rest_);
    const std::string_view line = lines.next().value_or("");
    if (raw == nullptr && separator_ != ' ' && line.find('"') == std::string_view::npos) {
      split_unquoted(line, row);
      rest_ = lines.rest();
    } else {
      split_by_cells(row, raw);
    }
    if (std::any_of(row.cells.begin(), row.cells.end(),
                    [](const Cell& cell) { return !cell.text.empty(); })) {
      return true;
    }
    after_gap_ = true;
  }
  return false;
}

// The common case, eight bytes at a time.
void CsvScanner::split_unquoted(std::string_view line, Row& row) const {
  const char* first = line.data();
  std::size_t column = 0;
  const auto end_cell = [&](const char* last) {
    row.add(trim(between(first, last)), column++);
    first = last + 1;
  };
  const char* next = line.data();
  for (; end_of(line) - next >= 8; next += 8) {
    for (std::uint64_t found = bytes_equal(word_at(next), separator_); found != 0; found &= found - 1) {
      end_cell(next + std::countr_zero(found) / 8);
    }
  }
  for (; next != end_of(line); ++next) {
    if (*next == separator_) end_cell(next);
  }
  end_cell(next);
}

inline bool CsvScanner::ends_cell(char c) const {
  return c == separator_ || c == '\n' || c == '\r' || (separator_ == ' ' && c == '\t');
}

inline void CsvScanner::skip_padding(std::string_view& text) const {
  while (!text.empty() && (text[0] == ' ' || (text[0] == '\t' && separator_ != '\t'))) text.remove_prefix(1);
}

inline std::string_view CsvScanner::take_unquoted() {
  const char* next = rest_.data();
  for (; separator_ != ' ' && end_of(rest_) - next >= 8; next += 8) {
    const std::uint64_t word = word_at(next);
    const std::uint64_t found =
        bytes_equal(word, separator_) | bytes_equal(word, '\n') | bytes_equal(word, '\r');
    if (found == 0) continue;
    next += std::countr_zero(found) / 8;
    break;
  }
  while (next != end_of(rest_) && !ends_cell(*next)) ++next;
  const std::string_view text = between(rest_.data(), next);
  rest_.remove_prefix(text.size());
  return text;
}

void CsvScanner::split_by_cells(Row& row, std::vector<std::string_view>* raw) {
  if (raw != nullptr) raw->clear();
  for (;;) {
    skip_padding(rest_);
    const char* first = rest_.data();
    const auto quoted = rest_.starts_with('"') ? take_quoted(row) : std::nullopt;
    row.add(trim(quoted ? *quoted : take_unquoted()), row.cells.size());
    if (raw != nullptr) raw->push_back(between(first, rest_.data()));
    skip_padding(rest_);
    if (rest_.empty()) return;
    if (rest_[0] == '\n' || rest_[0] == '\r') break;
    if (separator_ != ' ') rest_.remove_prefix(1);
  }
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
}

// Quotes count only where they wrap the whole cell; in `"Hi" she said` they are text.
std::optional<std::string_view> CsvScanner::take_quoted(Row& row) {
  bool doubled = false;
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close + 1).starts_with('"')) {
    doubled = true;
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    open_quote_ = rest_.data();
    return std::nullopt;
  }
  std::string_view after = rest_.substr(close + 1);
  if (separator_ != ' ') skip_padding(after);
  if (!after.empty() && !ends_cell(after[0])) return std::nullopt;
  const std::string_view text = rest_.substr(1, close - 1);
  rest_.remove_prefix(close + 1);
  return doubled ? row.keep(undouble_quotes(text)) : text;
}

}  // namespace arcut
