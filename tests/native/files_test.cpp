#include "arcut/native/files.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "arcut/error.hpp"
#include "scratch_folder.hpp"

namespace arcut {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using Files = ScratchFolder;

auto refuses(const std::string& cause) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

TEST_F(Files, ReadsEveryByte) {
  const std::string bytes = "a\0b\r\n"s + std::string(200000, '\xff');
  put("in", bytes);
  EXPECT_EQ(read_file("in"), bytes);
  EXPECT_THAT([] { read_file("absent"); }, refuses("absent: cannot read: No such file"));
  EXPECT_THAT([] { read_file("."); }, refuses("Is a directory"));
}

TEST(Encoding, ConvertsWhatExcelWrites) {
  EXPECT_EQ(to_utf8("caf\xe9 \x80", "windows-1252", "t.csv"), "café €");
  EXPECT_EQ(to_utf8("\xff\xfe\xe9\0\n\0"s, "UTF-16", "t.csv"), "é\n");
  EXPECT_EQ(to_utf8("\xfe\xff\0\xe9"s, "utf-16", "t.csv"), "é");
  EXPECT_EQ(to_utf8(std::string(100000, '\x80'), "windows-1252", "t.csv").size(), 300000U);
  EXPECT_EQ(to_utf8("xa", "windows-1258", "t.csv"), "xa");
}

TEST(Encoding, NamesTheLineAtFault) {
  EXPECT_THAT([] { to_utf8("a\nb\x81", "windows-1252", "t.csv"); },
              refuses("t.csv:2: the text is not windows-1252"));
  EXPECT_THAT([] { to_utf8("a", "klingon", "t.csv"); }, refuses("\"klingon\" is not known"));
}

TEST_F(Files, LeavesNothingUntilWritten) {
  const OutputFile out("out");
  EXPECT_THAT(listing(), IsEmpty());
  out.write("new");
  EXPECT_EQ(get("out"), "new");
  EXPECT_THAT(listing(), ElementsAre("out"));
}

TEST_F(Files, RefusesBadPathsAtOnce) {
  put("file", "");
  fs::create_symlink("loop", "loop");
  EXPECT_THAT([] { return OutputFile("absent/out"); }, refuses("No such file"));
  EXPECT_THAT([] { return OutputFile("file/out"); }, refuses("Not a directory"));
  EXPECT_THAT([] { return OutputFile("."); }, refuses("Is a directory"));
  EXPECT_THAT([] { return OutputFile("new/"); }, refuses("Is a directory"));
  EXPECT_THAT([] { return OutputFile("loop"); }, refuses("symbolic links"));
  EXPECT_THAT([] { return OutputFile(std::string(300, 'x')); }, refuses("too long"));
  EXPECT_THAT([] { return OutputFile(""); }, refuses("empty"));
  EXPECT_THAT([] { return OutputFile("/dev/fd/987"); }, refuses("Bad file descriptor"));
}

TEST_F(Files, KeepsPermissionsAndHonoursTheUmask) {
  put("private", "old");
  fs::permissions("private", fs::perms{0600});
  const mode_t mask = umask(027);
  OutputFile("private").write("new");
  OutputFile("fresh").write("new");
  umask(mask);
  EXPECT_EQ(fs::status("private").permissions(), fs::perms{0600});
  EXPECT_EQ(fs::status("fresh").permissions(), fs::perms{0640});
}

TEST_F(Files, RefusesWhatItsUserMayNotWrite) {
  put("locked", "old");
  fs::create_directory("shut");
  fs::permissions("locked", fs::perms{0444});
  fs::permissions("shut", fs::perms{0555});
  fs::permissions(".", fs::perms{0777});
  const auto try_as_a_user = [](const char* path) {
    constexpr uid_t kNobody = 65534;
    if (geteuid() == 0 && setuid(kNobody) != 0) _exit(2);
    try {
      OutputFile(path).write("new");
    } catch (const Error& error) {
      std::fputs(error.what(), stderr);
      _exit(1);
    }
    _exit(0);
  };
  EXPECT_EXIT(try_as_a_user("free"), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(try_as_a_user("locked"), testing::ExitedWithCode(1), "locked: cannot write: Permission denied");
  EXPECT_EXIT(try_as_a_user("shut/new"), testing::ExitedWithCode(1), "Permission denied");
  EXPECT_EQ(get("locked"), "old");
}

TEST_F(Files, WritesThroughLinks) {
  fs::create_directory("models");
  fs::create_symlink("v2", "models/latest");
  fs::create_symlink("models/latest", "link");
  for (const char* text : {"made", "replaced"}) {
    OutputFile("link").write(text);
    EXPECT_EQ(get("models/v2"), text);
  }
  EXPECT_TRUE(fs::is_symlink("link") && fs::is_symlink("models/latest"));
}

TEST_F(Files, WritesPipesAndOpenFilesInPlace) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  const OutputFile pipe("pipe");
  std::thread writer([&] { pipe.write("through"); });
  EXPECT_EQ(read_file("pipe"), "through");
  writer.join();
  EXPECT_TRUE(fs::is_fifo("pipe"));

  put("log", "first ");
  const int log = open("log", O_WRONLY | O_APPEND);
  OutputFile("/dev/fd/" + std::to_string(log)).write("second");
  close(log);
  EXPECT_EQ(get("log"), "first second");
}

TEST_F(Files, KnowsAFileUnderItsOtherNames) {
  put("data", "x");
  put("other", "x");
  fs::create_symlink("data", "soft");
  fs::create_hard_link("data", "hard");
  for (const char* name : {"data", "./data", "soft", "hard"})
    EXPECT_TRUE(OutputFile(name).overwrites("data"));
  EXPECT_FALSE(OutputFile("other").overwrites("data"));
  EXPECT_FALSE(OutputFile("/dev/null").overwrites("/dev/null"));
}

}  // namespace
}  // namespace arcut
