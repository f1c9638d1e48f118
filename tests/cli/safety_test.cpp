#include <algorithm>
#include <csignal>

#include "native/german_locale.hpp"
#include "shell.hpp"

namespace arcut {
namespace {

using Safety = Shell;

// Trains until it is stopped.
const std::string kEndless =
    "arcut train songs.csv --labels 5-8 -o model.json --features linear --scaling none --lambda 1e-12 "
    "--gap 1e-12 --max-passes 2000000000";

bool sanitized() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return true;
#elif defined(__has_feature)
  return std::max(__has_feature(address_sanitizer), __has_feature(thread_sanitizer)) != 0;
#else
  return false;
#endif
}

TEST_F(Safety, AnInterruptOrAKillLeavesTheEarlierFile) {
  train_on_songs();
  const std::string before = get("model.json");
  const auto files = listing();
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    EXPECT_EQ(run("timeout --foreground --preserve-status -s " + std::to_string(signal) + " 0.3 " + kEndless)
                  .status,
              128 + signal);
    EXPECT_EQ(get("model.json"), before);
    EXPECT_EQ(listing(), files);
  }
}

TEST_F(Safety, AWriteThatFailsHalfwayLeavesTheEarlierFile) {
  train_on_songs();
  put("many.csv", songs(2000));
  put("out.csv", "earlier");
  const auto files = listing();
  refused("ulimit -f 2; arcut predict model.json many.csv -o out.csv", 1,
          "out.csv: cannot write: File too large");
  EXPECT_EQ(get("out.csv"), "earlier");
  EXPECT_EQ(listing(), files);
}

TEST_F(Safety, AFullDiskIsAnError) {
  train_on_songs();
  refused("arcut predict model.json more.csv -o /dev/full", 1, "No space left");
  refused("arcut eval model.json more.csv > /dev/full", 1, "standard output: cannot write: No space left");
}

TEST_F(Safety, AnOutputNeverReplacesAnInput) {
  train_on_songs();
  const std::string before = get("songs.csv") + get("model.json");
  ok("ln -s songs.csv link.csv");
  for (const char* command :
       {"arcut train songs.csv --labels 5 -o ./songs.csv", "arcut train songs.csv --labels 5 -o link.csv",
        "arcut train - --labels 5 -o songs.csv < songs.csv",
        "arcut predict model.json songs.csv -o model.json", "arcut predict model.json songs.csv >> songs.csv",
        "arcut eval model.json songs.csv >> songs.csv",
        "arcut train more.csv --labels 5 --label-vectors songs.csv -o songs.csv"}) {
    refused(command, 1, "would overwrite the input");
  }
  EXPECT_EQ(get("songs.csv") + get("model.json"), before);
}

TEST_F(Safety, ABadOutputPathIsRefusedBeforeAnyReading) {
  refused("arcut train absent.csv -o nowhere/model.json", 1, "nowhere/model.json: cannot write");
}

TEST_F(Safety, StandardOutputHoldsTheOutputAlone) {
  train_on_songs();
  for (const std::string name : {"-", "/dev/stdout"}) {
    EXPECT_EQ(ok("arcut train songs.csv --labels 5,6 --ignore 7,8 -o " + name + kQuick + " | cat"),
              get("model.json"));
  }
  ok("echo first > log; arcut predict model.json more.csv -o /dev/stdout >> log");
  EXPECT_THAT(get("log"), testing::StartsWith("first\nhappy,calm"));
}

TEST_F(Safety, HugeClaimsAreRefusedUnderAMemoryCap) {
  if (sanitized()) GTEST_SKIP() << "sanitizers cannot start under a memory cap";
  put("huge.max", "p max 2000000000 1\nn 1 s\nn 2 t\n");
  put("huge.svm", "2000000000 2000000000 5\n0 1:1\n");
  put("wide.svm", "0 2000000000:1\n");
  const std::string capped = "ulimit -v 100000; arcut ";
  refused(capped + "maxflow huge.max", 1, "huge.max:1:");
  refused(capped + "train huge.svm -o m.json", 1, "huge.svm:1:");
  refused(capped + "train wide.svm -o m.json", 1, "wide.svm:1:");
}

TEST_F(Safety, RunningOutOfMemoryIsAnError) {
  if (sanitized()) GTEST_SKIP() << "sanitizers cannot start under a memory cap";
  ok("truncate -s 300M big.csv");
  refused("ulimit -v 100000; arcut train big.csv -o m.json", 1, "not enough memory");
  EXPECT_THAT(listing(), testing::ElementsAre("big.csv"));
}

TEST_F(Safety, ResultsDoNotDependOnTheLocale) {
  put("songs.csv", songs(1200));
  make_german_locale();
  // glibc leaks its copy of LOCPATH.
  const std::string german =
      "export ASAN_OPTIONS=detect_leaks=0 LOCPATH=$PWD LC_ALL=" + std::string(kGerman) + "\n";
  ASSERT_EQ(ok(german + "locale decimal_point"), ",\n");
  const std::string work =
      "arcut train songs.csv --labels 5,6 -o m.json" + kQuick +
      "; cat m.json; arcut eval m.json songs.csv; arcut predict m.json songs.csv --scores";
  EXPECT_EQ(ok(german + work), ok("export LC_ALL=C\n" + work));
}

TEST_F(Safety, NamesCannotDriveTheTerminal) {
  put("names.csv", "x\x1b[2J,\"y\x1b]0;title\a\xc2\x9b\"\n1,1\n-1,0\n2,1\n");
  ok("arcut train names.csv --labels 2 -o m.json" + kQuick);
  for (const std::string command :
       {"inspect m.json", "inspect m.json --json", "eval m.json names.csv", "predict m.json names.csv",
        "eval m.json names.csv --given-labels z || true"}) {
    const std::string shown = on_terminal("arcut " + command);
    EXPECT_THAT(shown, HasSubstr("y\\u001b]0;title\\u0007\\u009b")) << command;
    EXPECT_EQ(shown.find_first_of("\x1b\a\x9b"), std::string::npos) << command;
  }
  EXPECT_EQ(json("arcut inspect m.json")["labels"][0]["name"], "y\x1b]0;title\a\xc2\x9b");
}

TEST_F(Safety, ColumnsLineUpInAnyScript) {
  put("names.csv", "x,快乐,calme\u0301\n1,1,0\n-1,0,1\n");
  ok("arcut train names.csv --labels 2,3 -o m.json" + kQuick);
  EXPECT_THAT(ok("arcut eval m.json names.csv"),
              testing::AllOf(HasSubstr("\n快乐      1"), HasSubstr("\ncalme\u0301     1")));
}

TEST_F(Safety, TheProgressBarShowsOnATerminalOnly) {
  put("songs.csv", songs(120));
  const std::string briefly = "timeout --foreground 1.5 " + kEndless;
  EXPECT_THAT(on_terminal(briefly + " || true"), testing::ContainsRegex("\r\\[[#.]+\\] [0-9]+% .* training"));
  EXPECT_EQ(on_terminal(briefly + " --quiet || true"), "");
  EXPECT_EQ(run(briefly).err, "");
}

}  // namespace
}  // namespace arcut
