#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "arcut/error.hpp"

namespace arcut {

// Throws "path: cannot read: No such file or directory".
[[noreturn]] inline void fail_to(const char* action, const std::string& path, int code = errno) {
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

}  // namespace arcut
