// The kinds of value that options take, declared to CLI11. Each function binds an option to a variable,
// `target`, whose initial value --help shows as the default.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>

#include "arcut/error.hpp"
#include "arcut/learn/label_noise.hpp"
#include "arcut/options.hpp"
#include "arcut/picture.hpp"
#include "context.hpp"

namespace arcut::cli {

// `set` throws UsageError or Error, with a message that follows the option's name.
inline CLI::Option* add(CLI::App& app, const std::string& names, const std::string& value,
                        const std::string& help, const std::function<void(const std::string&)>& set) {
  const auto checked = [set, name = names.substr(names.find(',') + 1)](const std::string& typed) {
    try {
      set(typed);
    } catch (const UsageError& error) {
      throw UsageError(name + " " + error.what());
    } catch (const Error& error) {
      throw UsageError(name + ": " + error.what());
    }
  };
  return app.add_option(names)->each(checked)->type_name(value)->description(help);
}

inline CLI::Option* add_path(CLI::App& app, const std::string& names, std::string& target,
                             const std::string& help) {
  return add(app, names, "FILE", help, [&target](const std::string& typed) {
    if (typed.empty()) throw UsageError("is empty");
    if (typed.starts_with("--")) throw UsageError("needs a value before " + typed);
    target = typed;
  });
}

// It may be repeated. A name may hold a comma, so the library splits these itself.
inline void add_names(CLI::App& app, const std::string& name, std::vector<std::string>& target,
                      const std::string& help) {
  add(app, name, "NAMES", help, [&target](const std::string& typed) { target.push_back(typed); })->take_all();
}

inline void add_words(CLI::App& app, const std::string& name, std::vector<std::string>& target,
                      const std::string& help) {
  add(app, name, "WORDS", help, [&target](const std::string& typed) {
    split_at_commas(typed, target);
  })->take_all();
}

template <class T>
std::vector<std::string> words_for() {
  if constexpr (std::is_same_v<T, bool>) {
    return {"no", "yes"};
  } else {
    const auto names = names_of(T());
    return {names.begin(), names.end()};
  }
}

template <class T>
concept Choice = std::is_enum_v<T> || std::is_same_v<T, bool>;

template <class T>
T parse(const std::string& typed, Range range = {}) {
  if constexpr (Choice<T>) {
    return static_cast<T>(find_word(typed, words_for<T>()));
  } else {
    T number{};
    const char* end = typed.data() + typed.size();
    const auto [stop, error] = std::from_chars(typed.data(), end, number);
    if (error == std::errc() && stop == end && range.holds(static_cast<double>(number))) return number;
    throw UsageError(std::string("takes a ") + (std::is_integral_v<T> ? "whole " : "") + "number " +
                     range.text() + ", not \"" + typed + "\"");
  }
}

template <class T>
std::string value_name() {
  if constexpr (Choice<T>) return join(words_for<T>(), "|");
  return std::is_integral_v<T> ? "N" : "X";
}

// A number, or one of a choice's names.
template <class T>
void add_value(CLI::App& app, const std::string& name, T& target, std::string help, Range range = {}) {
  if constexpr (Choice<T>) {
    help += " [" + words_for<T>()[static_cast<std::size_t>(target)] + "]";
  } else if (target != 0) {
    help += " [" + brief(static_cast<double>(target), 6) + "]";
  }
  add(app, name, value_name<T>(), help,
      [&target, range](const std::string& typed) { target = parse<T>(typed, range); });
}

// "auto" leaves it empty.
template <class T>
void add_value(CLI::App& app, const std::string& name, std::optional<T>& target, const std::string& help,
               Range range = {}) {
  add(app, name, value_name<T>(), help + " [auto]", [&target, range](const std::string& typed) {
    if (typed != "auto") target = parse<T>(typed, range);
  });
}

inline void add_value(CLI::App& app, const std::string& name, std::optional<LabelNoise>& target,
                      const std::string& help, Range /*range*/) {
  add(app, name, "RATE", help + " [auto]", [&target](const std::string& typed) {
    if (typed == "auto") return;
    const std::size_t comma = typed.find(',');
    const Range share{0, comma == std::string::npos ? 0.49 : 0.98};
    target = {parse<double>(typed.substr(0, comma), share), parse<double>(typed.substr(comma + 1), share)};
    target->validate(Loss::kArc);
  });
}

// A class index stands for the grey of that value. A shell takes a bare # for a comment, so it may be left
// off.
inline Colour parse_colour(const std::string& typed) {
  const std::string_view digits = std::string_view(typed).substr(typed.starts_with('#') ? 1 : 0);
  const bool hex = digits.size() == 6;
  std::uint32_t value = 0;
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, hex ? 16 : 10);
  if (error != std::errc() || stop != digits.data() + digits.size() ||
      (!hex && (value > 255 || digits != typed)))
    throw UsageError("takes a colour such as '#00ff00' or a class index, not \"" + typed + "\"");
  if (!hex) value *= 0x010101U;
  return {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
          static_cast<std::uint8_t>(value)};
}

// An option for each field of one of the library's structs of options, as the library describes it.
template <Record Options>
void add_fields(CLI::App& app, Options& options, std::string_view task = "") {
  for_each_field(options, [&]<class Field>(const char* name, Field& field) {
    if constexpr (!std::is_same_v<Field, Matrix<float>>) {
      const OptionInfo& info = option_info(name, task);
      std::string flag = info.name == "max_iterations" ? "--max-passes" : "--" + std::string(name);
      std::replace(flag.begin(), flag.end(), '_', '-');
      add_value(app, flag, field, std::string(info.help), info.range);
    }
  });
}

}  // namespace arcut::cli
