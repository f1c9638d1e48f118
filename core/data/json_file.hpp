// JSON whose every fault, of syntax or of meaning, is reported with its line.
#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "arcut/error.hpp"
#include "data/text_file.hpp"

namespace arcut {

class JsonFile {
 public:
  using Value = nlohmann::json;

  // Views `text`. Throws Error for bad syntax, a repeated key, or nesting past the limit.
  JsonFile(std::string_view text, std::string_view name);

  const Value& root() const { return root_; }
  Value& root() { return root_; }

  // Throws "name:line: path: cause" for a value inside root().
  [[noreturn]] void fail(const Value& value, const std::string& cause) const;

  // Each fails unless the value is of that sort.
  void require_object(const Value& value, const std::vector<std::string_view>& allowed_keys) const;
  const Value& member(const Value& object, const char* key) const;
  const Value::array_t& list(const Value& value, std::size_t limit) const;
  double number(const Value& value) const;
  double whole(const Value& value, double lowest, double highest) const;
  std::size_t index(const Value& value, std::size_t count) const;
  bool flag(const Value& value) const;
  const std::string& text(const Value& value) const;
  std::size_t choice(const Value& value, std::span<const std::string_view> names) const;

  // Gives what `checked.validate()` throws the place of the value that it was read from.
  template <class Checked>
  void validate(const Value& value, const Checked& checked) const {
    try {
      checked.validate();
    } catch (const Error& error) {
      fail(value, error.what());
    }
  }

  // Null if the key is absent or its value is null.
  static const Value* optional_member(const Value& object, const char* key);

 private:
  TextFile file_;
  Value root_;
};

// In quotes, with JSON's escapes.
std::string json_string(std::string_view text);

}  // namespace arcut
