// What a running subcommand reads, writes and says goes through here, so that every one keeps the same
// promises: no output replaces an input, and no text from a file can drive the terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "arcut/native/files.hpp"
#include "arcut/native/thread_pool.hpp"
#include "arcut/notes.hpp"
#include "arcut/tasks/progress.hpp"
#include "text.hpp"

namespace arcut::cli {

using Json = nlohmann::ordered_json;

// A result, both as --json prints it and as text.
struct Report {
  Json json;
  std::string text;
};

// The command was typed wrongly: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The index of `typed` in `words`. If it is absent, throws UsageError with `subject` in front of the message.
std::size_t find_word(const std::string& typed, const std::vector<std::string>& words,
                      const std::string& subject = "");

// The options that all subcommands share.
struct CommonOptions {
  bool json = false;
  bool quiet = false;
  std::size_t threads = 0;
  std::string encoding;
  std::vector<std::string> typed;  // the names of all options on the command line
};

// One line on standard error, drawn only on a terminal and only for work that takes a while. It is wiped at
// the end.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Cheap enough to call at every step. `activity` is our own ASCII text.
  void show(double fraction, const std::string& activity);
  void show(const Progress& training);

 private:
  using Clock = std::chrono::steady_clock;

  void draw(std::string line);

  bool enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
  std::size_t drawn_width_ = 0;
};

class Context {
 public:
  explicit Context(CommonOptions options) : options_(std::move(options)) {}

  // The file as it is. "-" is standard input.
  std::string read(const std::string& path);
  // The file in UTF-8, converted as --encoding says.
  std::string read_text(const std::string& path);
  // For files of label names and word vectors, which may not share the table's encoding. They are converted
  // only if they are not valid UTF-8.
  std::string read_side_text(const std::string& path);

  // Call before the work, so that a bad path costs no time.
  OutputFile output(const std::string& path);

  // Prints the JSON or the text, as --json asks. It goes to standard error if an output has taken standard
  // output.
  void print(const Report& report) const;
  bool wants_json() const { return options_.json; }

  // Says what the command decided on the user's behalf, unless --quiet was given.
  void note(const std::string& message) const;
  void notes(const Notes& notes) const;

  ProgressBar progress_bar() const { return ProgressBar(!options_.quiet); }
  ParallelFor parallel();

  bool typed(const std::string& option) const;
  // Throws UsageError, "OPTION reason", if any of these options was typed.
  void refuse(const std::vector<std::string>& options, const std::string& reason) const;

 private:
  CommonOptions options_;
  std::vector<std::string> inputs_;
  std::vector<OutputFile> outputs_;
  std::optional<ThreadPool> pool_;
};

// "arcut: warning: ..." and "arcut: error: ..." on standard error.
void warn(const std::string& message);
void print_error(const std::string& message);

// Writes text that may hold a user's names. On a terminal their control characters are spelled out.
void write_text(const OutputFile& output, const std::string& text);

// How messages name an input.
std::string display_name(const std::string& path);

}  // namespace arcut::cli
