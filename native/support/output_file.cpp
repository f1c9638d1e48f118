#include <fcntl.h>
#include <sys/stat.h>

#include <charconv>
#include <cstdio>
#include <optional>
#include <random>

#include "arcut/native/files.hpp"
#include "descriptor.hpp"
#include "held_signals.hpp"

namespace arcut {
namespace {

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

  // Only root can hand on the owner. Where even the group cannot be kept, its rights must not pass to ours.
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
  const Draft trial(target_, 0600, path_);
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
