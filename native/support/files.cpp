#include "arcut/native/files.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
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

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Null, with errno as it was, where the descriptor could not be opened.
File own(int descriptor, const char* mode) {
  return {descriptor < 0 ? nullptr : fdopen(descriptor, mode), std::fclose};
}

bool write_all(const File& file, std::string_view bytes) {
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0;
}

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

// Copies the earlier file's owner, group and permissions. Only root can set the owner. If the group cannot be
// set either, the group's permissions are dropped, so that our own group does not gain them.
void inherit(int descriptor, const struct stat& earlier) {
  const bool same_group = fchown(descriptor, earlier.st_uid, earlier.st_gid) == 0 ||
                          fchown(descriptor, static_cast<uid_t>(-1), earlier.st_gid) == 0;
  fchmod(descriptor, earlier.st_mode & (same_group ? 0777U : 0707U));
}

}  // namespace

std::string read_file(const std::string& path) {
  const File file = own(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC), "r");
  const Status status = file ? status_of({}, fileno(file.get())) : Status();
  if (!status) fail_to("read", path);
  std::string bytes;
  if (S_ISREG(status->st_mode)) bytes.reserve(static_cast<std::size_t>(status->st_size));
  for (Buffer buffer; std::feof(file.get()) == 0;) {
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail_to("read", path);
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
  if (descriptor_ >= 0) {
    const int flags = fcntl(descriptor_, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) fail_to("write", path_, EBADF);
    return;
  }
  const Status earlier = status_of(path_);  // by its own name, so that the system may refuse to follow a link
  if (!earlier && errno != ENOENT) fail_to("write", path_);
  if (earlier ? S_ISDIR(earlier->st_mode) : !target_.has_filename()) fail_to("write", path_, EISDIR);
  if (earlier && access(target_.c_str(), W_OK) != 0) fail_to("write", path_);
  if (earlier && !S_ISREG(earlier->st_mode)) return;
  if (access(folder_of(target_).c_str(), W_OK | X_OK) != 0) fail_to("write in its folder", path_);
}

bool OutputFile::is_standard_output() const {
  return same_file(status_of(target_, descriptor_), status_of({}, STDOUT_FILENO));
}

bool OutputFile::overwrites(const std::string& path) const {
  const Status other = status_of(path, path == "-" ? STDIN_FILENO : -1);
  return same_file(status_of(target_, descriptor_), other) && S_ISREG(other->st_mode);
}

void OutputFile::write(std::string_view bytes) const {
  const Status earlier = status_of(target_);
  if (descriptor_ >= 0 || (earlier && !S_ISREG(earlier->st_mode))) {
    const File stream =
        own(descriptor_ >= 0 ? dup(descriptor_) : open(target_.c_str(), O_WRONLY | O_CLOEXEC), "w");
    if (!write_all(stream, bytes)) fail_to("write", path_ == "-" ? "standard output" : path_);
    return;
  }
  // The draft lies beside the target, where renaming is atomic. Ctrl-C waits until it is renamed or removed.
  const HeldSignals held;
  const fs::path draft = folder_of(target_) / (".arcut-" + std::to_string(std::random_device()()) + ".tmp");
  File file = own(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, earlier ? 0600 : 0666), "w");
  if (!file) fail_to("write in its folder", path_);
  if (earlier) inherit(fileno(file.get()), *earlier);
  // Network file systems report a failed write only on closing.
  const bool written =
      write_all(file, bytes) && fsync(fileno(file.get())) == 0 && std::fclose(file.release()) == 0;
  if (written && std::rename(draft.c_str(), target_.c_str()) == 0) return;
  const int code = errno;
  unlink(draft.c_str());
  fail_to("write", path_, code);
}

}  // namespace arcut
