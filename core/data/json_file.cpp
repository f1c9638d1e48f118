#include "data/json_file.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

#include "arcut/limits.hpp"
#include "base/wording.hpp"

namespace arcut {
namespace {

using Value = JsonFile::Value;

std::string step_of(std::size_t index) {
  return "[" + std::to_string(index) + "]";
}

std::string step_of(const std::string& key) {
  return "." + key;
}

// Tells how far the parser has read, which it does not say itself.
class WatchedIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  WatchedIterator(const char* place, const char** last_read) : place_(place), last_read_(last_read) {}

  const char& operator*() const { return *(*last_read_ = place_); }
  bool operator==(const WatchedIterator& other) const { return place_ == other.place_; }
  WatchedIterator& operator++() {
    ++place_;
    return *this;
  }

 private:
  const char* place_;
  const char** last_read_;
};

// Builds the document. To find a value's place it starts again and stops there, so that a good file pays
// nothing for the lines in messages.
class Walker final : public nlohmann::json_sax<Value> {
 public:
  explicit Walker(const TextFile& file) : file_(file), last_read_(file.text().data()) {}

  Value build() {
    Value::sax_parse(WatchedIterator(file_.text().data(), &last_read_),
                     WatchedIterator(end_of(file_.text()), &last_read_), this);
    return std::move(root_);
  }

  const char* find(const std::vector<std::string>& path) {
    wanted_ = &path;
    build();
    return last_read_;
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return add(Value::object()); }
  bool start_array(std::size_t /*size*/) override { return add(Value::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (open_.back().value->contains(name)) file_.fail(last_read_, "the key " + cite(name) + " comes twice");
    open_.back().key = std::move(name);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Value::exception& error) override {
    // The library's text runs "[id] parse error at ...: syntax error while parsing ... - cause; last read:
    // ...".
    std::string_view cause = error.what();
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    if (cause == "invalid literal")
      cause = "it has no comments, NaN, Infinity or other text outside double quotes";
    file_.fail(last_read_, "this is not valid JSON: " + std::string(cause));
  }

 private:
  struct Open {
    Value* value = nullptr;
    std::string key;
  };

  bool add(Value value) {
    if (wanted_ != nullptr && is_wanted()) return false;
    Value* added = &root_;
    if (!open_.empty()) {
      Open& parent = open_.back();
      added = parent.value->is_array() ? &parent.value->emplace_back() : &(*parent.value)[parent.key];
    }
    *added = std::move(value);
    if (added->is_structured()) {
      file_.check_limit(last_read_, open_.size() + 1, kMaxNesting, "levels of nesting");
      open_.push_back({added});
    }
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  bool is_wanted() const {
    if (open_.size() != wanted_->size()) return false;
    for (std::size_t depth = 0; depth < open_.size(); ++depth) {
      const Open& level = open_[depth];
      const std::size_t index = level.value->size() - (depth + 1 < open_.size() ? 1 : 0);
      if ((*wanted_)[depth] != (level.value->is_array() ? step_of(index) : step_of(level.key))) return false;
    }
    return true;
  }

  const TextFile& file_;
  const char* last_read_;
  Value root_;
  std::vector<Open> open_;
  const std::vector<std::string>* wanted_ = nullptr;
};

bool find_path(const Value& from, const Value& target, std::vector<std::string>& path) {
  if (&from == &target) return true;
  if (!from.is_structured()) return false;
  std::size_t index = 0;
  for (auto item = from.begin(); item != from.end(); ++item, ++index) {
    if (!find_path(*item, target, path)) continue;
    path.insert(path.begin(), from.is_array() ? step_of(index) : step_of(item.key()));
    return true;
  }
  return false;
}

}  // namespace

JsonFile::JsonFile(std::string_view text, std::string_view name)
    : file_(text, name), root_(Walker(file_).build()) {}

void JsonFile::fail(const Value& value, const std::string& cause) const {
  std::vector<std::string> path;
  if (!find_path(root_, value, path)) file_.fail(cause);
  std::string steps;
  for (const std::string& step : path) steps += step;
  if (steps.starts_with('.')) steps.erase(0, 1);
  file_.fail(Walker(file_).find(path), steps.empty() ? cause : steps + ": " + cause);
}

void JsonFile::require_object(const Value& value, const std::vector<std::string_view>& allowed_keys) const {
  const auto keys = [&] { return cite_some({allowed_keys.begin(), allowed_keys.end()}); };
  if (!value.is_object()) fail(value, "expected an object with the keys " + keys());
  for (const auto& item : value.items()) {
    if (std::find(allowed_keys.begin(), allowed_keys.end(), item.key()) != allowed_keys.end()) continue;
    fail(value, "the key " + cite(item.key()) + " is unknown; the keys are " + keys());
  }
}

const Value* JsonFile::optional_member(const Value& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const Value& JsonFile::member(const Value& object, const char* key) const {
  const Value* found = optional_member(object, key);
  if (found == nullptr) fail(object, cite(key) + " is missing");
  return *found;
}

const Value::array_t& JsonFile::list(const Value& value, std::size_t limit) const {
  if (!value.is_array()) fail(value, std::string("expected a list, but found ") + value.type_name());
  if (value.size() > limit) fail(value, "too many entries: the limit is " + std::to_string(limit));
  return value.get_ref<const Value::array_t&>();
}

double JsonFile::number(const Value& value) const {
  if (!value.is_number()) fail(value, std::string("expected a number, but found ") + value.type_name());
  return value.get<double>();
}

std::size_t JsonFile::index(const Value& value, std::size_t count) const {
  const double found = number(value);
  if (found < 0 || found >= static_cast<double>(count) || found != std::floor(found)) {
    fail(value,
         "expected a whole number from 0 and below " + std::to_string(count) + ", but found " + value.dump());
  }
  return static_cast<std::size_t>(found);
}

double JsonFile::whole(const Value& value, double lowest, double highest) const {
  const double found = number(value);
  if (found < lowest || found > std::min(highest, 0x1p53) || found != std::floor(found))
    fail(value, "expected a whole number from " + short_number(lowest) + " to " + short_number(highest));
  return found;
}

bool JsonFile::flag(const Value& value) const {
  if (!value.is_boolean()) fail(value, "expected true or false");
  return value.get<bool>();
}

const std::string& JsonFile::text(const Value& value) const {
  if (!value.is_string()) fail(value, std::string("expected text, but found ") + value.type_name());
  return value.get_ref<const std::string&>();
}

std::size_t JsonFile::choice(const Value& value, std::span<const std::string_view> names) const {
  const auto found = std::find(names.begin(), names.end(), text(value));
  if (found == names.end()) fail(value, "expected one of " + cite_some({names.begin(), names.end()}));
  return static_cast<std::size_t>(found - names.begin());
}

std::string json_string(std::string_view text) {
  return Value(text).dump(-1, ' ', /*ensure_ascii=*/false, Value::error_handler_t::replace);
}

}  // namespace arcut
