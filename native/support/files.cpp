#include "arcut/native/files.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <system_error>
#include <type_traits>
#include <utility>

#include "arcut/error.hpp"
#include "held_signals.hpp"

namespace arcut {
namespace {

// Throws "path: cannot read: No such file or directory".
[[noreturn]] void fail_to(const char* action, const std::string& path, int code = errno) {
  throw Error(path + ": cannot " + action + ": " + std::generic_category().message(code));
}

// Owns an open file; negative where opening failed.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int get() const { return number_; }

  // Network file systems report a failed write only here.
  bool close() { return ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

using Buffer = std::array<char, std::size_t{1} << 16U>;

namespace fs = std::filesystem;
using Status = std::optional<struct stat>;

constexpr int kMaxLinks = 40;

Status status_of(const fs::path& path, int descriptor = -1) {
  struct stat status {};
  if ((descriptor >= 0 ? fstat(descriptor, &status) : stat(path.c_str(), &status)) != 0) return {};
  return status;
}

bool same_file(const Status& a, const Status& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// 3 for /dev/fd/3 under any of its names; -1 for any other path.
int descriptor_named_by(const fs::path& path) {
  if (!same_file(status_of(folder_of(path)), status_of("/dev/fd"))) return -1;
  const std::string name = path.filename().string();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number;
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet, and stops at a descriptor.
fs::path follow_links(const std::string& name) {
  fs::path path = name;
  for (int links = 0; links < kMaxLinks; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link || descriptor_named_by(path) >= 0) return path;
    path = folder_of(path) / target;
  }
  fail_to("write", name, ELOOP);
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_to("write", name);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

// A new file beside the target, where renaming is atomic. It goes away unless it is renamed, and Ctrl-C
// waits for that.
class Draft {
 public:
  Draft(const fs::path& target, mode_t mode, const std::string& name)
      : path_(folder_of(target) / (".arcut-" + std::to_string(std::random_device()()) + ".tmp")),
        file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {
    if (file_.get() < 0) fail_to("write in its folder", name);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  int descriptor() const { return file_.get(); }

  // Copies the earlier file's owner, group and permissions. Only root can set the owner. If the group cannot
  // be set either, the group's permissions are dropped, so that our own group does not gain them.
  void inherit(const struct stat& earlier) const {
    const bool same_group = fchown(descriptor(), earlier.st_uid, earlier.st_gid) == 0 ||
                            fchown(descriptor(), static_cast<uid_t>(-1), earlier.st_gid) == 0;
    fchmod(descriptor(), earlier.st_mode & (same_group ? 0777U : 0707U));
  }

  bool become(const fs::path& target) {
    return fsync(descriptor()) == 0 && file_.close() && std::rename(path_.c_str(), target.c_str()) == 0;
  }

 private:
  HeldSignals held_;
  fs::path path_;
  Descriptor file_;
};

}  // namespace

std::string read_file(const std::string& path) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) fail_to("read", path);

  std::string bytes;
  if (S_ISREG(status.st_mode)) bytes.reserve(static_cast<std::size_t>(status.st_size));
  Buffer buffer;
  while (const ssize_t count = read(file.get(), buffer.data(), buffer.size())) {
    if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (count < 0 && errno != EINTR) fail_to("read", path);
  }
  return bytes;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding, const std::string& name) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw Error("the encoding \"" + encoding + "\" is not known; Excel's are windows-1252 and UTF-16");
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);

  std::string text;
  Buffer buffer;
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  std::size_t in_left = bytes.size();
  for (bool flushed = false; !flushed;) {
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    flushed = in_left == 0;  // some encodings hold a letter back in case an accent follows
    const std::size_t result = iconv(converter.get(), flushed ? nullptr : &in, &in_left, &out, &out_left);
    const bool invalid = result == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(buffer.data(), out);
    if (!invalid) continue;
    const auto line = std::count(text.begin(), text.end(), '\n') + 1;
    throw Error(std::string(name).append(":" + std::to_string(line) + ": the text is not " + encoding));
  }
  return text;
}

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)),
      target_(follow_links(path_)),
      descriptor_(path_ == "-" ? STDOUT_FILENO : descriptor_named_by(target_)) {
  if (path_.empty()) throw Error("the output's name is empty");
  if (descriptor_ < 0) {
    check_replaceable();
    return;
  }
  const int flags = fcntl(descriptor_, F_GETFL);
  if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) fail_to("write", path_, EBADF);
}

void OutputFile::check_replaceable() const {
  const Status earlier = status_of(path_);  // by its own name, so that the system may refuse to follow a link
  if (!earlier && errno != ENOENT) fail_to("write", path_);
  if (earlier ? S_ISDIR(earlier->st_mode) : !target_.has_filename()) fail_to("write", path_, EISDIR);
  if (earlier && access(target_.c_str(), W_OK) != 0) fail_to("write", path_);
  if (earlier && !S_ISREG(earlier->st_mode)) return;
  const Draft probe(target_, 0600, path_);  // shows that the folder can be written
}

bool OutputFile::is_standard_output() const {
  return same_file(status_of(target_, descriptor_), status_of({}, STDOUT_FILENO));
}

bool OutputFile::overwrites(const std::string& path) const {
  const Status other = status_of(path, path == "-" ? STDIN_FILENO : -1);
  return same_file(status_of(target_, descriptor_), other) && S_ISREG(other->st_mode);
}

void OutputFile::write(std::string_view bytes) const {
  if (descriptor_ >= 0) return write_all(descriptor_, bytes, path_ == "-" ? "standard output" : path_);
  const Status earlier = status_of(target_);
  if (!earlier || S_ISREG(earlier->st_mode)) return replace(bytes);

  const Descriptor stream(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
  if (stream.get() < 0) fail_to("write", path_);
  write_all(stream.get(), bytes, path_);
}

void OutputFile::replace(std::string_view bytes) const {
  const Status earlier = status_of(target_);
  Draft draft(target_, earlier ? 0600 : 0666, path_);
  if (earlier) draft.inherit(*earlier);
  write_all(draft.descriptor(), bytes, path_);
  if (!draft.become(target_)) fail_to("write", path_);
}

}  // namespace arcut
