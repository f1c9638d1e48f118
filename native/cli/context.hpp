// What a running subcommand reads, writes and says goes through here, so that every one keeps the same
// promises: no output replaces an input, and no text from a file can drive the terminal.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "arcut/native/files.hpp"
#include "arcut/native/thread_pool.hpp"
#include "arcut/notes.hpp"
#include "progress_bar.hpp"

namespace arcut::cli {

using Json = nlohmann::ordered_json;

// The command was typed wrongly: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The place of what was typed among the words. Throws UsageError, with `subject` in front of its message.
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

class Context {
 public:
  explicit Context(CommonOptions options) : options_(std::move(options)) {}

  // The file as it is. "-" is standard input.
  std::string read(const std::string& path);
  // The file in UTF-8, converted as --encoding says.
  std::string read_text(const std::string& path);
  // The same for label names and word vectors, which often come from elsewhere than the table, in UTF-8.
  std::string read_side_text(const std::string& path);

  // Call before the work, so that a bad path costs no time.
  OutputFile output(const std::string& path);

  // The result, as --json asks. It goes to standard error if an output has taken standard output.
  void report(const Json& json, const std::string& text) const;
  bool wants_json() const { return options_.json; }

  // What was decided for the user; --quiet hides it.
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
