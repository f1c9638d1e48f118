// Files for programs built on the core, which itself reads and writes only bytes. Everything here throws
// Error with the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace arcut {

// The bytes of a file, a pipe or, for "-", standard input.
std::string read_file(const std::string& path);

// Converts from an encoding that iconv knows, such as windows-1252 or UTF-16. `name` is for messages.
std::string to_utf8(std::string_view bytes, const std::string& encoding, const std::string& name);

// A file that is written whole or not at all: an earlier file stays as it was until the new one is on the
// disk, and then hands on its permissions. A symbolic link is followed and kept. Devices, pipes and open
// descriptors ("-", /dev/stdout, /dev/fd/3) cannot be replaced, and are written in place.
class OutputFile {
 public:
  // Refuses a path that cannot be written, so make it before the work. Leaves nothing on the disk.
  explicit OutputFile(std::string path);

  // Makes `bytes` the whole content of the file.
  void write(std::string_view bytes) const;

  // The path as it was given.
  const std::string& path() const { return path_; }
  // Whether the path leads to standard output, by whatever route.
  bool is_standard_output() const;

  // Whether writing would change the regular file that `path` names, by whatever route.
  bool overwrites(const std::string& path) const;

 private:
  std::string path_;
  std::filesystem::path target_;  // with links followed
  int descriptor_ = -1;           // where the path names an open one
};

}  // namespace arcut
