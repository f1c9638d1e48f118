// A subcommand and its options, as plain data. Only command_line.cpp knows the parser, which is slow to
// compile.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "context.hpp"
#include "text.hpp"

namespace arcut::cli {

struct Option {
  std::string name;   // "DATA", "--seed" or "-o,--output"
  std::string value;  // how help shows it; empty for a flag
  std::string help;
  std::function<void(const std::string&)> set;  // throws UsageError
  std::string heading;
  bool required = false;
  bool repeats = false;
};

// The numbers that an option accepts.
struct Range {
  double low = 0;
  double high = std::numeric_limits<double>::max();
  bool above = false;  // whether `low` itself is refused
  bool below = false;  // and `high`
};

inline constexpr Range kPositive{0, std::numeric_limits<double>::max(), true};
inline constexpr Range kShare{0, 1, false, true};
inline constexpr Range kSetting{1e-12, 1e12};  // what the library takes for λ, μ, γ and the gap
inline constexpr Range kCost{1e-6, 1e6};

template <class T>
using Names = std::vector<std::pair<std::string, T>>;

template <class T>
std::string name_of(const Names<T>& names, T value) {
  for (const auto& [name, named] : names) {
    if (named == value) return name;
  }
  return {};
}

template <class T>
std::vector<std::string> words_of(const Names<T>& names) {
  std::vector<std::string> words;
  for (const auto& entry : names) words.push_back(entry.first);
  return words;
}

// These throw UsageError.
double parse_real(const std::string& text, Range range);
std::uint64_t parse_whole(const std::string& text, Range range);

template <class T>
T parse_name(const std::string& text, const Names<T>& names) {
  for (const auto& [name, named] : names) {
    if (name == text) return named;
  }
  throw UsageError("takes one of " + join(words_of(names), ", ") + ", not \"" + text + "\"");
}

// Targets must outlive the command: keep them in the state that `run` holds. What a target holds at first is
// shown as its default.
class Command {
 public:
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::function<void(Context&)> run;
  std::vector<Option> options;
  std::string heading = "Options";  // of the options added next

  Option& add(std::string option, std::string value, std::string help,
              std::function<void(const std::string&)> set);

  void argument(std::string option, std::string& target, std::string help);
  Option& text(std::string option, std::string value, std::string& target, std::string help);
  void list(std::string option, std::string value, std::vector<std::string>& target, std::string help);
  void flag(std::string option, bool& target, std::string help);
  void real(std::string option, double& target, Range range, std::string help);
  void real(std::string option, std::optional<double>& target, Range range, std::string help);

  template <class T>
  void whole(const std::string& option, T& target, Range range, const std::string& help) {
    range.high = std::min(range.high, static_cast<double>(std::numeric_limits<T>::max()));
    add(option, "N", with_default(help, target == 0 ? "" : std::to_string(target)),
        [&target, range](const std::string& typed) { target = static_cast<T>(parse_whole(typed, range)); });
  }

  template <class T>
  void choice(const std::string& option, T& target, const Names<T>& names, const std::string& help) {
    add(option, join(words_of(names), "|"), with_default(help, name_of(names, target)),
        [&target, names](const std::string& typed) { target = parse_name(typed, names); });
  }

  // "auto" leaves the target empty.
  template <class T>
  void choice(const std::string& option, std::optional<T>& target, const Names<T>& names,
              const std::string& help) {
    Names<std::optional<T>> with_auto = {{"auto", std::nullopt}};
    with_auto.insert(with_auto.end(), names.begin(), names.end());
    choice(option, target, with_auto, help);
  }

 private:
  static std::string with_default(const std::string& help, const std::string& value);
};

// Parses the arguments and runs the subcommand that they name, or prints help. Throws UsageError or Error.
void run_command_line(std::vector<Command> commands, int argc, const char* const* argv);

}  // namespace arcut::cli
