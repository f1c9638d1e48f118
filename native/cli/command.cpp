#include "command.hpp"

#include <charconv>

namespace arcut::cli {
namespace {

template <class T>
T parse(const std::string& text, Range range, const std::string& kind) {
  T parsed{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, parsed);
  const auto value = static_cast<double>(parsed);
  const bool inside = (range.above ? value > range.low : value >= range.low) &&
                      (range.below ? value < range.high : value <= range.high);
  if (error == std::errc() && stop == end && inside) return parsed;

  std::string limits = (range.above ? " above " : " from ") + brief(range.low, 10);
  if (range.high < 1e18) limits += (range.below ? " to below " : " to ") + brief(range.high, 10);
  throw UsageError("takes " + kind + limits + ", not \"" + text + "\"");
}

}  // namespace

double parse_real(const std::string& text, Range range) {
  return parse<double>(text, range, "a number");
}

std::uint64_t parse_whole(const std::string& text, Range range) {
  return parse<std::uint64_t>(text, range, "a whole number");
}

Option& Command::add(std::string option, std::string value, std::string help,
                     std::function<void(const std::string&)> set) {
  options.push_back({std::move(option), std::move(value), std::move(help), std::move(set), heading});
  return options.back();
}

void Command::argument(std::string option, std::string& target, std::string help) {
  text(std::move(option), "FILE", target, std::move(help)).required = true;
}

Option& Command::text(std::string option, std::string value, std::string& target, std::string help) {
  return add(std::move(option), std::move(value), std::move(help), [&target](const std::string& typed) {
    if (typed.empty()) throw UsageError("is empty");
    if (typed.starts_with("--")) throw UsageError("needs a value before " + typed);
    target = typed;
  });
}

void Command::list(std::string option, std::string value, std::vector<std::string>& target,
                   std::string help) {
  const auto append = [&target](const std::string& typed) { target.push_back(typed); };
  add(std::move(option), std::move(value), std::move(help), append).repeats = true;
}

void Command::flag(std::string option, bool& target, std::string help) {
  add(std::move(option), "", std::move(help), [&target](const std::string&) { target = true; });
}

void Command::real(std::string option, double& target, Range range, std::string help) {
  if (target != 0) help = with_default(help, brief(target));
  add(std::move(option), "X", std::move(help),
      [&target, range](const std::string& typed) { target = parse_real(typed, range); });
}

void Command::real(std::string option, std::optional<double>& target, Range range, std::string help) {
  add(std::move(option), "X", std::move(help),
      [&target, range](const std::string& typed) { target = parse_real(typed, range); });
}

std::string Command::with_default(const std::string& help, const std::string& value) {
  return value.empty() ? help : help + " [" + value + "]";
}

}  // namespace arcut::cli
