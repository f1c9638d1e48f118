#pragma once

#include <stdexcept>
#include <string>

namespace arcut {

// Bad input. The message is for the user: it names the cause and, for a file, reads "name:line: cause".
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace arcut
