#include "context.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <regex>

#include "arcut/data/table.hpp"
#include "arcut/error.hpp"

namespace arcut::cli {
namespace {

// Rewrites the library's `option "missing" set to -1` as the command's `--missing -1`.
void say(const char* kind, const std::string& message) {
  static const std::regex option(R"-(option "([a-z]{1,30})"( set to)?)-");
  std::cerr << std::string("arcut: ") + kind + ": " + printable(std::regex_replace(message, option, "--$1")) +
                   "\n";
}

void protect(const std::string& input, const OutputFile& output) {
  if (!output.overwrites(input)) return;
  throw Error((output.path() == "-" ? "standard output" : output.path()) + " would overwrite the input " +
              display_name(input) + "; write to another file");
}

bool same_place(const std::string& a, const std::string& b) {
  const auto place = [](const std::string& path) {
    std::error_code unresolved;
    const auto resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path), unresolved);
    return unresolved ? path : resolved.string();
  };
  return place(a) == place(b) && place(a) != "/dev/null";
}

constexpr std::chrono::milliseconds kInterval{100};
constexpr std::size_t kCells = 24;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string Context::read(const std::string& path) {
  if (path == "-" && std::count(inputs_.begin(), inputs_.end(), path) > 0) {
    throw UsageError("only one file can come from standard input");
  }
  protect(path, OutputFile("-"));  // where the result goes
  for (const OutputFile& output : outputs_) protect(path, output);
  inputs_.push_back(path);
  return read_file(path);
}

std::string Context::read_text(const std::string& path) {
  if (options_.encoding.empty()) return read(path);
  return to_utf8(read(path), options_.encoding, display_name(path));
}

std::string Context::read_side_text(const std::string& path) {
  std::string bytes = read(path);
  if (options_.encoding.empty() || utf8_length(bytes) == bytes.size()) return bytes;
  return to_utf8(bytes, options_.encoding, display_name(path));
}

OutputFile Context::output(const std::string& path) {
  const OutputFile file(path);
  for (const std::string& input : inputs_) protect(input, file);
  for (const OutputFile& other : outputs_) {
    if (same_place(path, other.path())) throw UsageError(path + " is named for two outputs");
  }
  return outputs_.emplace_back(file);
}

void Context::print(const Report& report) const {
  const std::string result =
      options_.json ? report.json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n" : report.text;
  if (std::none_of(outputs_.begin(), outputs_.end(), std::mem_fn(&OutputFile::is_standard_output))) {
    write_text(OutputFile("-"), result);
  } else if (options_.json || !options_.quiet) {
    std::cerr << printable(result, "\n");
  }
}

void Context::note(const std::string& message) const {
  if (!options_.quiet) say("note", message);
}

void Context::notes(const Notes& notes) const {
  for (const Note& said : notes) said.warning ? warn(said) : note(said);
}

ParallelFor Context::parallel() {
  if (!pool_) pool_.emplace(options_.threads);
  return pool_->parallel();
}

bool Context::typed(const std::string& option) const {
  return std::count(options_.typed.begin(), options_.typed.end(), option) > 0;
}

void Context::refuse(const std::vector<std::string>& options, const std::string& reason) const {
  const auto found =
      std::find_if(options.begin(), options.end(), [&](const auto& name) { return typed(name); });
  if (found != options.end()) throw UsageError(*found + " " + reason);
}

std::size_t find_word(const std::string& typed, const std::vector<std::string>& words,
                      const std::string& subject) {
  const auto found = std::find(words.begin(), words.end(), typed);
  if (found == words.end())
    throw UsageError(subject + "takes one of " + join(words, ", ") + ", not \"" + typed + "\"");
  return static_cast<std::size_t>(found - words.begin());
}

void warn(const std::string& message) {
  say("warning", message);
}

void print_error(const std::string& message) {
  say("error", message);
}

void write_text(const OutputFile& output, const std::string& text) {
  if (!output.is_standard_output() || isatty(STDOUT_FILENO) == 0) return output.write(text);
  std::string lines;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.compare(i, 2, "\r\n") != 0) lines += text[i];
  }
  output.write(printable(lines, "\n\t"));
}

std::string display_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_width_ == 0) return;
  draw("");
  std::cerr << '\r';
}

void ProgressBar::show(double fraction, const std::string& activity) {
  if (!enabled_ || Clock::now() - last_drawn_ < kInterval) return;
  last_drawn_ = Clock::now();
  fraction = std::clamp(fraction, 0.0, 1.0);
  std::string cells(static_cast<std::size_t>(fraction * kCells), '#');
  cells.resize(kCells, '.');
  const double seconds = std::chrono::duration<double>(last_drawn_ - start_).count();
  draw("[" + cells + "] " + fixed(100 * fraction, 0) + "%  " + fixed(seconds, 0) + " s  " + activity);
}

void ProgressBar::show(const Progress& training) {
  if (training.stage == Progress::Stage::kTuning) return show(training.fraction, "choosing settings");
  const Convergence& reached = training.convergence;
  show(training.fraction, reached.iterations == 0 ? "training" : "training, gap " + brief(reached.gap, 2));
}

// Spaces cover the line before; a line that wrapped could not be redrawn.
void ProgressBar::draw(std::string line) {
  drawn_width_ = std::min(std::max(drawn_width_, line.size()), terminal_width() - 1);
  line.resize(drawn_width_, ' ');
  std::cerr << '\r' + line;
}

}  // namespace arcut::cli
