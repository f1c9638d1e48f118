// Runs the real program as a user does: from a shell, in a folder of small files.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "native/scratch_folder.hpp"

namespace arcut {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

class Shell : public ScratchFolder {
 protected:
  // `script` is bash, with arcut on its PATH. It stops at the first command that fails.
  static Outcome run(const std::string& script);

  // These fail the test unless the script succeeds.
  static std::string ok(const std::string& script);
  static Json json(const std::string& command) { return Json::parse(ok(command + " --json")); }

  // Fails the test unless the script ends with this status, naming the cause and printing no result.
  static void refused(const std::string& script, int status, const std::string& cause);

  // All that reaches the terminal.
  static std::string on_terminal(const std::string& script);

  // Four features, then labels. happy and calm follow the features; cheery is a coin toss and merry copies
  // it.
  static std::string songs(int rows, int seed = 1);
  static std::string noisy_graphs(int count, int seed = 1);
  static std::vector<std::string> lines_of(const std::string& text);

  // Writes songs.csv, more.csv, and model.json for happy and calm.
  static void train_on_songs();
};

// Skips tuning.
inline const std::string kQuick = " --features linear --scaling standard --lambda 0.003";

}  // namespace arcut
