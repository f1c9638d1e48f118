#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "arcut/native/files.hpp"
#include "descriptor.hpp"

namespace arcut {
namespace {

using Buffer = std::array<char, std::size_t{1} << 16U>;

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

}  // namespace arcut
